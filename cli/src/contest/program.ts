// The `contest` commands and their flags. Their code is loaded only when one runs.
import { type Command, InvalidArgumentError, Option } from 'commander'
import { each, engine, json, model, wholeNumber, yes } from '../flags/shared.ts'

function scores(value: string): number[] | 'none' {
  if (value === 'none') return value
  if (!/^\d+( *, *\d+)*$/.test(value.trim()))
    throw new InvalidArgumentError('Give whole numbers, as in 87,90,12, or none.')
  return value.split(',').map(Number)
}

const id = ['<id>', "the contest's id, or its first characters"] as const
const as = () => new Option('--as <name>', "use another of this home's entrant keys, or a researcher's key by its name")
const out = () => new Option('--out <folder>', 'write the bundle here: the report and its evidence')
const own = () => new Option('--with <file>', 'seat a judge of your own (repeatable)').argParser(each)

export function addContestCommands(program: Command, signal: AbortSignal): void {
  const contest = program.command('contest').description('many entries, a panel of judges, and prizes by rank')
  const load = () => import('./commands.ts')
  const command = (name: string, description: string) =>
    contest
      .command(name, { isDefault: name === 'list' })
      .description(description)
      .addOption(json())

  command('draft', 'write conditions to start from, or check those in the file')
    .argument('[file]', 'TOML, or JSON', 'contest.toml')
    .action(async (file, flags) => (await load()).draft(file, flags, signal))
  command('rehearse', 'run a whole contest on sample entries, in seconds, with play money')
    .argument('<conditions>')
    .argument('<entries...>', 'a file for each entry')
    .addOption(engine())
    .addOption(model())
    .addOption(own())
    .addOption(out())
    .action(async (file, files, flags) => (await load()).rehearse(file, files, flags, signal))
  command('activate', 'freeze the conditions, and escrow the prizes')
    .argument('<conditions>')
    .addOption(yes())
    .action(async (file, flags) => (await load()).activate(file, flags, signal))
  command('enter', 'seal a file and enter it, once and for good')
    .argument('<file>', 'anything that `read` can read')
    .option('--contest <id>', 'which contest (default: the only one that is taking entries)')
    .addOption(as())
    .addOption(yes())
    .action(async (file, flags) => (await load()).enter(file, flags, signal))
  command('follow', 'freeze the register, have the entries judged, pay the prizes, and print the report')
    .argument(...id)
    .option('--no-wait', 'do what is due, and stop where the window or the corrections have yet to end')
    .option('--scores <list>', 'the technical scores in the order of entry, as in 87,90,12, or none', scores)
    .addOption(engine())
    .addOption(model())
    .addOption(own())
    .addOption(out())
    .addOption(yes())
    .action(async (contestId, flags) => (await load()).follow(contestId, flags, signal))
  command('list', 'list the contests, oldest first').action(async (flags) => (await load()).list(flags, signal))
  command('show', 'print the report as it stands')
    .argument(...id)
    .addOption(out())
    .action(async (contestId, flags) => (await load()).show(contestId, flags, signal))
  command('entries', 'print the entries, once the window has closed')
    .argument(...id)
    .action(async (contestId, flags) => (await load()).entries(contestId, flags, signal))
  command('appeal', "make an entrant's one appeal to the reviewer")
    .argument(...id)
    .argument('<reason>', 'it is published')
    .option('--entry <number>', 'appeal about this entry (default: your own)', wholeNumber)
    .addOption(as())
    .addOption(yes())
    .action(async (contestId, reason, flags) => (await load()).appeal(contestId, reason, flags, signal))
  for (const type of ['disqualify', 'reinstate'] as const) {
    command(type, `as the reviewer, ${type} an entry`)
      .argument(...id)
      .argument('<entry>', "the entry's number", wholeNumber)
      .argument('<reason>', 'it is published')
      .addOption(yes())
      .action(async (contestId, entry, reason, flags) =>
        (await load()).decide(contestId, { type, entry, reason }, flags, signal),
      )
  }
  command('keys', "print this home's addresses as publisher, reviewer and entrant")
    .addOption(as())
    .action(async (flags) => (await load()).keys(flags, signal))
}
