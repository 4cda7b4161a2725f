export { streamOf, type ZeroGStorage, zeroGReader, zeroGStorage } from './zeroGStorage.ts'
