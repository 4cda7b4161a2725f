import { DatabaseSync } from 'node:sqlite'

export type Archive = ReturnType<typeof openArchive>

export type Call = [method: string, params: readonly unknown[]]

type Log = { address: string; topics: string[]; blockNumber: string }
export type StoredReceipt = { transactionHash: string; logs: Log[] }

type OneOrMany = string | string[] | null | undefined
export type LogFilter = { address?: OneOrMany; topics?: OneOrMany[] }

const formatVersion = 1

/**
 * All that the local chain keeps: the last snapshot of its state, the calls since then, and every receipt and log.
 * History is served from here and never loaded into anvil, so starting takes no longer as it grows.
 */
export function openArchive(path: string) {
  const db = new DatabaseSync(path)
  const found = db.prepare('PRAGMA user_version').get()?.user_version
  if (found !== 0 && found !== formatVersion) throw new Error(`${path} has format ${found}, not ${formatVersion}`)
  db.exec(`
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN;
    CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS calls (json TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS receipts (hash TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS logs (block INTEGER, address TEXT, topic0, topic1, topic2, topic3, json TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS logsByBlock ON logs (block);
    PRAGMA user_version = ${formatVersion};
    COMMIT`)

  function atomically(work: () => void) {
    db.exec('BEGIN')
    try {
      work()
      db.exec('COMMIT')
    } catch (error) {
      if (db.isTransaction) db.exec('ROLLBACK')
      throw error
    }
  }

  const rows = <Row>(sql: string, ...values: (string | number)[]): Row[] =>
    db
      .prepare(sql)
      .all(...values)
      .map((row) => JSON.parse(String(row.json)))

  const fact = (name: string) => db.prepare('SELECT value FROM facts WHERE name = ?').get(name)?.value?.toString()
  const setFact = (name: string, value: string) => void db.prepare('REPLACE INTO facts VALUES (?, ?)').run(name, value)

  return {
    fact,
    setFact,
    calls: () => rows<Call>('SELECT json FROM calls ORDER BY rowid'),
    receipt: (hash: string) => rows<StoredReceipt>('SELECT json FROM receipts WHERE hash = ?', hash.toLowerCase())[0],

    append(calls: Call[], receipts: StoredReceipt[]) {
      atomically(() => {
        for (const call of calls) db.prepare('INSERT INTO calls VALUES (?)').run(JSON.stringify(call))
        const insertLog = db.prepare('INSERT INTO logs VALUES (?, ?, ?, ?, ?, ?, ?)')
        for (const receipt of receipts) {
          db.prepare('REPLACE INTO receipts VALUES (?, ?)').run(receipt.transactionHash, JSON.stringify(receipt))
          for (const log of receipt.logs) {
            const topics = [0, 1, 2, 3].map((i) => log.topics[i] ?? null)
            insertLog.run(Number(log.blockNumber), log.address, ...topics, JSON.stringify(log))
          }
        }
      })
    },

    saveSnapshot(state: string) {
      atomically(() => {
        setFact('snapshot', state)
        db.exec('DELETE FROM calls')
      })
    },

    logs({ address, topics }: LogFilter, fromBlock: number, toBlock: number): Log[] {
      const columns = [address, ...(topics ?? []).slice(0, 4)]
        .map((wanted, i) => ({ name: i === 0 ? 'address' : `topic${i - 1}`, wanted: [wanted ?? []].flat() }))
        .filter(({ wanted }) => wanted.length > 0)
      const conditions = columns.map(({ name }) => `AND ${name} IN (SELECT lower(value) FROM json_each(?))`)
      const sql = `SELECT json FROM logs WHERE block BETWEEN ? AND ? ${conditions.join(' ')} ORDER BY block, rowid`
      return rows<Log>(sql, fromBlock, toBlock, ...columns.map(({ wanted }) => JSON.stringify(wanted)))
    },

    close: () => db.close(),
  }
}
