import { expect, test } from 'vitest'
import { defaultExportOf } from './ownCode.ts'

test('a file that is missing is told from one that cannot be loaded', async () => {
  await expect(defaultExportOf('no-such-role.ts')).rejects.toThrow('There is no file no-such-role.ts.')
})
