export { printDocument } from './print.ts'
