export { streamOf, zeroGReader, zeroGStorage } from './zeroGStorage.ts'
