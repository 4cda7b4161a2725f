// A thread beside a user's own role. A role that never yields would not see its command go, and would stay behind.
import { workerData } from 'node:worker_threads'

setInterval(() => process.ppid !== workerData && process.kill(process.pid, 'SIGKILL'), 500)
