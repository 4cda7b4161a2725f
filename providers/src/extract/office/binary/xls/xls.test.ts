import { expect, test } from 'vitest'
import { compound, linesOf } from '../../../../../test/office.ts'
import { kinds } from './records.ts'

/** Numbers take two bytes each. */
const bytesOf = (parts) =>
  Buffer.concat(parts.map((part) => (typeof part === 'number' ? Buffer.of(part & 0xff, part >> 8) : part)))
const record = (kind, ...parts) => bytesOf([kinds[kind], bytesOf(parts).length, ...parts])
const latin = (text) => Buffer.from(text, 'latin1')

function workbook(version, shared, cells) {
  const name = latin(version === 0x600 ? '\x01\0A' : '\x01A')
  const head = (start) =>
    bytesOf([record('BOF', version), ...shared, record('BoundSheet', start, 0, 0, name), record('EOF')])
  return compound({ Workbook: bytesOf([head(head(0).length), record('BOF', version), ...cells, record('EOF')]) })
}

test('reads a text that runs on into the next record, in wider characters', async () => {
  const strings = [
    record('SST', 1, 0, 1, 0, 9, latin('\0Mill ')),
    record('Continue', latin('\x01'), Buffer.from('Київ', 'utf16le')),
  ]
  expect(await linesOf(workbook(0x600, strings, [record('LabelSst', 0, 0, 0, 0, 0)]))).toEqual(['Mill Київ'])
})

test('reads a workbook of Excel 95 in its code page, with its packed numbers', async () => {
  const [whole, hundredths] = [(7 << 2) | 2, (1250 << 2) | 3]
  const cells = [
    record('Label', 0, 0, 0, 2, latin('\xc4\xe0')),
    record('MulRk', 0, 1, 0, whole, 0, 0, hundredths, 0, 2),
    record('Label', 1, 0, 0, 1, latin('B')),
    record('RK', 1, 1, 0, 0, 0x3ff8),
  ]
  expect(await linesOf(workbook(0x500, [record('CodePage', 1251)], cells))).toEqual(['Да: 7; 12.5.', 'B: 1.5.'])
})
