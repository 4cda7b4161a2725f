import { type Command, Option } from 'commander'
import { json } from '../flags/shared.ts'

export function addLibraryCommands(program: Command, signal: AbortSignal): void {
  const libraries = program.command('libraries').description('keep named sets of documents, for --library')
  const load = () => import('../commands/libraries.ts')
  const command = (name: string, description: string) =>
    libraries
      .command(name, { isDefault: name === 'list' })
      .description(description)
      .addOption(new Option('--caller <name>', "a caller's libraries, as `serve --caller` named it"))
      .addOption(json())
  const library = ['<library>', "the library's name"] as const

  command('list', 'list them').action(async (flags) => (await load()).list(flags, signal))
  command('add', 'copy files into a library, which is made if it is new; a file replaces the one of its name')
    .argument(...library)
    .argument('<paths...>', 'files and folders')
    .option('--replace <file>', 'the file that this one replaces, if their names differ')
    .addHelpText('after', '\nExample:\n  scholar-swarm libraries add reports ./annual-reports')
    .action(async (name, paths, flags) => (await load()).add(name, paths, flags, signal))
  command('show', 'show what was read from each file, as whose and of when')
    .argument(...library)
    .action(async (name, flags) => (await load()).show(name, flags, signal))
  command('correct', 'correct what a file was read as; "" says that it has none')
    .argument(...library)
    .argument('<file>', 'its name, as `show` prints it')
    .option('--title <text>', 'its title')
    .option('--subject <name>', 'whom it is about')
    .option('--period <period>', 'what it reports on: 2024, 2024-Q3, 2024-H1 or 2024-03')
    .option('--published-at <date>', 'when it was published: 2024, 2024-03 or 2024-03-31')
    .option('--effective-from <date>', 'the date from which it applies')
    .option('--reset', 'go back to what was read')
    .action(async (name, file, flags) => (await load()).correct(name, file, flags, signal))
  command('remove', 'remove files from a library')
    .argument(...library)
    .argument('<files...>', 'their names, as `show` prints them')
    .action(async (name, files, flags) => (await load()).remove(name, files, flags, signal))
  command('delete', 'delete a library with its copies of the files, for good')
    .argument(...library)
    .action(async (name, flags) => (await load()).erase(name, flags, signal))
}
