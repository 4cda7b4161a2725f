// An MCP search server on stdio. Its one argument is the JSON of the URLs that it finds.
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { searchServer } from './mcpSearch.ts'

serveStdio(() => searchServer(JSON.parse(process.argv[2])))
