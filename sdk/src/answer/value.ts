// An answer's bytes, as a contract reads them, and back.
import { formatUnits, type Hex, hexToString, numberToHex, stringToBytes, toHex } from 'viem'
import { type AnswerFormat, askLimits, type Opinion } from './format.ts'
import { toUint } from './quantity.ts'

export const abstention: Hex = '0x'

/** The bytes that stand for a critic's value, or why it does not fit the format. */
export function encodeValue(format: AnswerFormat, value: Opinion['value']): { bytes: Hex } | { problem: string } {
  const byte = (number: number) => ({ bytes: numberToHex(number, { size: 1 }) })
  if (value === undefined) return { bytes: abstention }
  if (format.type === 'bool' && typeof value === 'boolean') return byte(Number(value))
  if (format.type === 'choice' && typeof value === 'number')
    return value < format.options.length ? byte(value) : { problem: `There is no option ${value}.` }
  if (format.type === 'uint' && typeof value === 'object') {
    const number = toUint(value, format)
    if (typeof number === 'string') return { problem: number }
    return number < 2n ** 256n ? { bytes: numberToHex(number, { size: 32 }) } : { problem: 'The number is too large.' }
  }
  if (format.type === 'text' && typeof value === 'string') {
    const bytes = stringToBytes(value.trim())
    return bytes.length > 0 && bytes.length <= askLimits.textBytes
      ? { bytes: toHex(bytes) }
      : { problem: `A text must have 1 to ${askLimits.textBytes} bytes.` }
  }
  return { problem: `The value is not of the type ${format.type}.` }
}

/** `answer` is for programs and `display` for people. The bytes must be valid for the format. */
export function decodeValue(format: AnswerFormat, bytes: Hex): { answer: boolean | number | string; display: string } {
  switch (format.type) {
    case 'bool':
      return { answer: bytes === '0x01', display: bytes === '0x01' ? 'Yes' : 'No' }
    case 'choice':
      return { answer: Number(bytes), display: format.options[Number(bytes)] ?? '' }
    case 'uint': {
      const { scale, unit = '' } = format
      const suffix = /^(calendar )?year$/i.test(unit) ? '' : unit.replace(/^(?!%|$)/, ' ')
      return { answer: `${BigInt(bytes)}`, display: `${formatUnits(BigInt(bytes), scale)}${suffix}` }
    }
    case 'text':
      return { answer: hexToString(bytes), display: hexToString(bytes) }
  }
}
