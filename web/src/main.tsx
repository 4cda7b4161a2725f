import { createRoot } from 'react-dom/client'
import { App } from './App.tsx'
import { takeTokenFromLink } from './api.ts'
import { handOnFocus } from './focus.ts'

handOnFocus()
takeTokenFromLink()
addEventListener('hashchange', () => takeTokenFromLink() && location.reload())

const container = document.getElementById('app')
if (container) createRoot(container).render(<App />)
