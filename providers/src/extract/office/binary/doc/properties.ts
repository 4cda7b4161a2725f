import type { CellShape, RowShape } from '../../shown/flatTables.ts'
import { type Look, minShift } from '../../shown/runs.ts'

/** Word's codes for the properties that are read, by their names in Microsoft's specification of the format. */
export const codes = {
  CFRMarkDel: 0x0800,
  CFData: 0x0806,
  CFBold: 0x0835,
  CFStrike: 0x0837,
  CFVanish: 0x083c,
  CFSpec: 0x0855,
  CIss: 0x2a48,
  CFDStrike: 0x2a53,
  CHpsPos: 0x4845,
  CIstd: 0x4a30,
  CRgFtc0: 0x4a4f,
  CPicLocation: 0x6a03,
  CSymbol: 0x6a09,
  PFInTable: 0x2416,
  PFTtp: 0x2417,
  PFInnerTableCell: 0x244b,
  PFInnerTtp: 0x244c,
  PIlvl: 0x260a,
  POutLvl: 0x2640,

  PIlfo: 0x460b,
  PHugePapxOld: 0x6645,
  PHugePapx: 0x6646,
  PItap: 0x6649,
  PChgTabs: 0xc615,
  SFTitlePage: 0x300a,
  TTableHeader: 0x3404,
  TDefTable: 0xd608,
} as const

/** The value of each property, by its code. */
export type Properties = Map<number, Buffer>

/** The top three bits of a code give the size of its value, or say that the value gives its own. */
function sizeOf(code: number, list: Buffer, at: number): number {
  const fixed = [1, 1, 2, 4, 2, 2, 0, 3][code >> 13]
  const byte = (offset: number) => list[at + offset] ?? 0
  if (fixed) return fixed
  if (code === codes.TDefTable) return 1 + byte(0) + byte(1) * 256
  if (code === codes.PChgTabs && byte(0) === 255) return 3 + byte(1) * 4 + byte(2 + byte(1) * 4) * 3
  return 1 + byte(0)
}

/** Reads lists of properties, of which the later override the earlier. */
export function propertiesOf(...lists: (Buffer | undefined)[]): Properties {
  const properties: Properties = new Map()
  for (const list of lists) {
    for (let at = 0; list && at + 2 < list.length; ) {
      const code = list.readUInt16LE(at)
      const end = at + 2 + sizeOf(code, list, at + 2)
      if (end <= list.length) properties.set(code, list.subarray(at + 2, end))
      at = end
    }
  }
  return properties
}

export function numberOf(properties: Properties, code: number): number | undefined {
  const value = properties.get(code)
  return value?.readUIntLE(0, value.length)
}

/** A switch may be on, off, as its style has it, or the opposite of that. */
export function lookOver(style: Look, properties: Properties, fonts: readonly string[]): Look {
  function switched(code: number, inherited = false): boolean {
    const value = numberOf(properties, code) ?? 0x80
    return value & 0x80 ? inherited !== ((value & 1) === 1) : value === 1
  }
  const position = numberOf(properties, codes.CIss)
  const isLifted = (properties.get(codes.CHpsPos)?.readInt16LE(0) ?? 0) >= minShift
  return {
    isHidden: switched(codes.CFVanish, style.isHidden),
    isStruck: switched(codes.CFStrike, style.isStruck) || switched(codes.CFDStrike),
    isDeleted: switched(codes.CFRMarkDel),
    isBold: switched(codes.CFBold, style.isBold),
    rise: (position === undefined ? style.rise : [0, 1, -1][position]) || Number(isLifted),
    font: fonts[numberOf(properties, codes.CRgFtc0) ?? -1] ?? style.font,
  }
}

/** From the properties of the mark that ends a row: the edges of its cells, and then 20 bytes about each. */
export function rowShapeOf(properties: Properties): RowShape {
  const definition = properties.get(codes.TDefTable) ?? Buffer.alloc(0)
  const count = definition[2] ?? 0
  const numberAt = (at: number) => (at + 2 <= definition.length ? definition.readInt16LE(at) : 0)
  const flagsOf = (cell: number) => numberAt(5 + count * 2 + cell * 20)
  const cells = Array.from({ length: count }, (_, cell): CellShape => {
    const continuesLeft = cell > 0 && flagsOf(cell) & 3 && flagsOf(cell - 1) & 3
    return {
      right: numberAt(5 + cell * 2),
      continues: ((flagsOf(cell) >> 5) & 3) === 1 ? 'above' : continuesLeft ? 'left' : undefined,
    }
  })
  return { left: numberAt(3), cells, isHeader: numberOf(properties, codes.TTableHeader) === 1 }
}
