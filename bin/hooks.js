// Lets a role's file, and its test, run anywhere: with no package.json, and with nothing installed beside them.
import { registerHooks } from 'node:module'

const entries = { 'scholar-swarm': './index.js', 'scholar-swarm/testing': './testing.js' }

registerHooks({
  resolve: (specifier, context, next) =>
    next(Object.hasOwn(entries, specifier) ? new URL(entries[specifier], import.meta.url).href : specifier, context),
  load: (url, context, next) => next(url, url.endsWith('.ts') ? { ...context, format: 'module-typescript' } : context),
})
