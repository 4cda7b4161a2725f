import type { Document } from '@scholar-swarm/sdk/report'
import { z } from 'zod'
import type { Installation } from '../downloads/packages.ts'
import { fontsFor } from './fonts.ts'
import { pdfSourceOf } from './pdfSource.ts'
import { openTypst } from './typst.ts'

const mainPath = '/report.typ'
/** Typst then gives each fault as an object. */
const fullDiagnostics = 3

const compiledSchema = z.object({
  result: z.instanceof(Uint8Array).optional(),
  diagnostics: z.array(z.object({ message: z.string() })).default([]),
})

export async function renderPdf(document: Document, installation: Installation): Promise<Uint8Array> {
  const fonts = await fontsFor(pdfSourceOf(document, []), document.language, installation)
  const builder = new (await openTypst()).TypstCompilerBuilder()
  builder.set_dummy_access_model()
  for (const face of fonts.flatMap(({ faces }) => faces)) await builder.add_raw_font(face)
  const compiler = await builder.build()
  compiler.add_source(
    mainPath,
    pdfSourceOf(
      document,
      fonts.map(({ family }) => family),
    ),
  )
  const { result, diagnostics } = compiledSchema.parse(compiler.compile(mainPath, null, 'pdf', fullDiagnostics))
  if (result) return result
  throw new Error(`The typesetter says: ${diagnostics[0]?.message}.`)
}
