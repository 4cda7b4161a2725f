const paths = {
  planner: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm3.5 5.5-2 5-5 2 2-5z',
  researcher: 'M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14Zm5 12 4.5 4.5',
  critic: 'M12 3 5 6v5.5c0 4.3 2.8 7.7 7 9.5 4.2-1.8 7-5.2 7-9.5V6zm-3 9 2.2 2.2L15 10',
  synthesizer: 'm4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5',
  coin: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm0 5 3.5 4-3.5 4-3.5-4z',
  task: 'M6 21V4h12l-2.5 4.5L18 13H6',
  file: 'M13 3H6v18h12V8zm0 0v5h5M9 13h6m-6 4h4',
  upload: 'M12 16V4M7 9l5-5 5 5M4 16v4h16v-4',
  download: 'M12 4v12m-5-5 5 5 5-5M4 17v3h16v-3',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  cross: 'm6 6 12 12M18 6 6 18',
  alert: 'M12 4 2.5 20h19zm0 6v4.5m0 2.5v.1',
  undecided: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm-4 9h.1m3.9 0h.1m3.9 0h.1',
  again: 'M4 12a8 8 0 1 0 3-6.2L4 8.5M4 4v4.5h4.5',
  arrow: 'M5 12h14m-6-6 6 6-6 6',
  star: 'm12 3 2.7 5.8 6.3.8-4.6 4.4 1.2 6.3L12 17.2l-5.6 3.1L7.6 14 3 9.6l6.3-.8z',
  theme: 'M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5Z',
  quote: 'M10 7H5v6h5zm0 6c0 2.5-1.5 4-4 4.5M19 7h-5v6h5zm0 6c0 2.5-1.5 4-4 4.5',
}

export type IconName = keyof typeof paths

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  )
}
