// A node's own accounts: its bids and how they fared, what it spent, and what the chain paid it.
import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { type Ledger, SwarmError } from '@scholar-swarm/sdk'
import type { Address, Hex } from 'viem'

const schemaVersion = 1
const hourMs = 3_600_000
/** Bids and passes are forgotten after this long. Costs and payments are kept. */
const keepMs = 90 * 24 * hourMs

export type CostKind = 'model' | 'search'

/** `task` is null for a pass, which is noted once for each reason. */
export type BidRow = { bounty: string; task: number | null; price: string | null; outcome: string; why: string }

export type Book = ReturnType<typeof openBook>

/** The node writes it, and `earnings` may open it at the same time. */
export function openBook(path: string, nowMs = Date.now) {
  if (path !== ':memory:') mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const db = new DatabaseSync(path, { timeout: 5000 })
  if (Number(db.prepare('PRAGMA user_version').get()?.user_version) > schemaVersion) {
    db.close()
    throw new SwarmError(`${path} was written by a later release.`, { fix: 'Upgrade Scholar Swarm.' })
  }
  db.exec(`
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS bids (key TEXT PRIMARY KEY, atMs INTEGER, bounty TEXT, task INTEGER, price TEXT, outcome TEXT, why TEXT);
    CREATE INDEX IF NOT EXISTS bids_by_time ON bids (atMs);
    CREATE INDEX IF NOT EXISTS bids_by_bounty ON bids (bounty);
    CREATE TABLE IF NOT EXISTS costs (hour INTEGER, kind TEXT, usd REAL, PRIMARY KEY (hour, kind));
    CREATE TABLE IF NOT EXISTS payments (bounty TEXT PRIMARY KEY, ask TEXT, amount TEXT DEFAULT '0', closed INTEGER DEFAULT 0);
    CREATE TABLE IF NOT EXISTS ventures (bounty TEXT PRIMARY KEY, atMs INTEGER, bids INTEGER, ended INTEGER DEFAULT 0);
    PRAGMA user_version = ${schemaVersion};
    COMMIT;
  `)
  type Values = (string | number | null)[]
  const run = (sql: string, ...values: Values) => db.prepare(sql).run(...values).changes > 0
  // The statements in this file are the only ones that write these rows.
  const all = <Row>(sql: string, ...values: Values) => db.prepare(sql).all(...values) as Row[]
  const number = (sql: string, ...values: Values) => all<{ n: number | null }>(sql, ...values)[0]?.n ?? 0

  return {
    /** Says whether this is news. */
    noteBid: ({ bounty, task, price, outcome, why }: BidRow) =>
      run(
        `INSERT INTO bids VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET outcome = excluded.outcome, why = excluded.why
         WHERE outcome != excluded.outcome OR why != excluded.why`,
        ...[`${bounty}/${task ?? why}`, nowMs(), bounty, task, price, outcome, why],
      ),
    /** The bounty is over, so its open bids can no longer win. */
    closeBids(bounty: Hex, why: string): void {
      run("UPDATE bids SET outcome = 'lost', why = ? WHERE bounty = ? AND outcome = 'open'", why, bounty)
      run('UPDATE ventures SET ended = 1 WHERE bounty = ?', bounty)
    },
    /** Newest first. */
    bids: (limit: number) =>
      all<BidRow & { atMs: number }>(
        'SELECT atMs, bounty, task, price, outcome, why FROM bids ORDER BY atMs DESC, rowid DESC LIMIT ?',
        limit,
      ),
    bidCounts: () => all<{ outcome: string; n: number }>('SELECT outcome, count(*) AS n FROM bids GROUP BY outcome'),
    /** The awards that it has finished with. */
    awardsWithin: (hours: number) =>
      number(
        "SELECT count(*) AS n FROM bids WHERE outcome IN ('done', 'forfeited') AND atMs >= ?",
        nowMs() - hours * hourMs,
      ),
    prune(): void {
      for (const table of ['bids', 'ventures']) run(`DELETE FROM ${table} WHERE atMs < ?`, nowMs() - keepMs)
    },

    /** Notes a bid under critics that the node does not know. */
    venture: (bounty: Hex) =>
      run(
        'INSERT INTO ventures VALUES (?, ?, 1, 0) ON CONFLICT DO UPDATE SET bids = bids + 1, atMs = excluded.atMs',
        ...[bounty, nowMs()],
      ),
    /** How many tasks those bids stand to lose. Any may yet win until its bounty ends, and then what was not paid counts. */
    venturedWithin: (hours: number) =>
      number(
        `SELECT sum(CASE WHEN NOT ended THEN ventures.bids ELSE (
           SELECT count(*) * max(0, 1 - coalesce(payments.amount, 0) / total(price)) FROM bids
           WHERE bids.bounty = ventures.bounty AND outcome IN ('working', 'done', 'forfeited')
         ) END) AS n FROM ventures LEFT JOIN payments USING (bounty) WHERE ventures.atMs >= ?`,
        nowMs() - hours * hourMs,
      ),

    spend: (kind: CostKind, usd: number) =>
      run(
        'INSERT INTO costs VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET usd = usd + excluded.usd',
        ...[Math.floor(nowMs() / hourMs), kind, usd],
      ),
    /** The hour in which the period begins counts whole. */
    spentWithin: (hours: number) =>
      number('SELECT sum(usd) AS n FROM costs WHERE hour >= ?', Math.floor(nowMs() / hourMs) - hours),
    spentOn: (kind: CostKind) => number('SELECT sum(usd) AS n FROM costs WHERE kind = ?', kind),

    /** The `ask` that the bounty researches, if any, pays from an escrow of its own. */
    expectPayment: (bounty: Hex, ask?: Hex) =>
      run('INSERT OR IGNORE INTO payments (bounty, ask) VALUES (?, ?)', bounty, ask ?? null),
    /** Asks the chain about the bounties that had not closed, or about one. Returns the payments that are new. */
    async collect(ledger: Ledger, agent: Address, { signal, only }: { signal: AbortSignal; only?: Hex }) {
      const open = all<{ bounty: Hex; ask: Hex | null; amount: string }>(
        'SELECT bounty, ask, amount FROM payments WHERE NOT closed',
      )
      const news = []
      for (const { bounty, ask, amount } of open.filter((row) => (only ?? row.bounty) === row.bounty)) {
        const research = await ledger.settlement(bounty, { signal })
        const panel = ask ? await ledger.asks.settlement(ask, { signal }) : undefined
        const payouts = [...research.payouts, ...(panel?.payouts ?? [])]
        const closed = research.closed && !panel?.remaining
        const paid = payouts.reduce((sum, payout) => (payout.agent === agent ? sum + payout.amount : sum), 0n)
        run('UPDATE payments SET amount = ?, closed = ? WHERE bounty = ?', `${paid}`, Number(closed), bounty)
        if (paid > BigInt(amount)) news.push({ bounty, amount: paid - BigInt(amount) })
      }
      return news
    },
    earned() {
      const paid = all<{ amount: string }>("SELECT amount FROM payments WHERE amount != '0'")
      return { amount: paid.reduce((sum, { amount }) => sum + BigInt(amount), 0n), bounties: paid.length }
    },

    [Symbol.dispose]: () => db.close(),
  }
}
