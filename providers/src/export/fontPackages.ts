// Google Fonts, as Expo publishes them on npm.
import type { Package } from '../downloads/packages.ts'

/** `serves` matches the characters for which it is worth fetching. */
export type Family = Package & { serves: RegExp }

function family(name: string, version: string, serves: RegExp, integrity: string, hasBold = true): Family {
  const fileOf = (weight: string) => `${weight}/${name.replaceAll(' ', '')}_${weight}.ttf`
  return {
    name: `@expo-google-fonts/${name.toLowerCase().replaceAll(' ', '-')}`,
    version,
    integrity: `sha512-${integrity}`,
    files: [fileOf('400Regular'), ...(hasBold ? [fileOf('700Bold')] : [])],
    serves,
  }
}

const han = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}\u3000-\u303f\uff00-\uffef]/u

const simplified = family(
  'Noto Sans SC',
  '0.4.3',
  han,
  '9rAwdFTFHbO/u6Cs0gj2jZbW74TGIiaFNQnXYH2s5wA1bzVkwbaviL4t8YUV642eGYjg86eH6DkAEQmfNHDncQ==',
)
const traditional = family(
  'Noto Sans TC',
  '0.4.3',
  han,
  '69XAOTLPz0WlAxL6qJEKlDMxHsBd4J1M39HjV0gPF2o1xWVALOsVWvDgistnecVockA9wbU/tH5C/gyS2PdnHg==',
)
const japanese = family(
  'Noto Sans JP',
  '0.4.3',
  han,
  'Fl+Z6vtD24HFAYsvzB0S9Nery1ly16B9PesdY0wBd+wEHAvkNglnkTUspU0HqGOubkmoa8zusJrKv6vDx1o70A==',
)

const scripts = [
  family(
    'Noto Sans KR',
    '0.4.3',
    /\p{sc=Hangul}/u,
    'EVS/uJPcf1TgJtjmQmrFr0oGdcl7ml09CSu0E/AyGzR0UfzdR2pBbzWWPsnuzZiGUl643ODYwYiXK5+B+fLjhQ==',
  ),
  // Noto draws an Arabic letter and its dots apart, and its text is then copied with letters doubled.
  family(
    'Vazirmatn',
    '0.4.1',
    /\p{sc=Arabic}/u,
    'sznMvxt99C4bsEcWCebs3XWb/av8z9a/Y4OQo8F7VPFT0xzzn7Whkkw6dqxcAyLYEiNNpTpa3/vp8t1/koK6Jw==',
  ),
  family(
    'Noto Sans Arabic',
    '0.4.3',
    /\p{sc=Arabic}/u,
    'YvtxyuegxPegu2g5urXJ+gQxRp8i798nQswTmEjwXOWR/fqy0Gvey6h5IoNRBrc43SxRxPezqCiR9ivpfPAXSg==',
  ),
  family(
    'Noto Sans Hebrew',
    '0.4.1',
    /\p{sc=Hebrew}/u,
    'NR3vP6GT/hSINLrk4JHJBQnuzh/C1mlMrphNlI2dQaO53a3oTjSRoG4JyYb1B6bHadjsGh0wPZbT4kMJBKjT/w==',
  ),
  family(
    'Noto Sans Devanagari',
    '0.4.1',
    /\p{sc=Devanagari}/u,
    '26boYPNKGP1r4R5MxsMAY/zCQOwiXLOJzX8sh1a2oEWyQurQsyniaCv4992c+9jjwshEEt2NNVv5GcnyzaL7QQ==',
  ),
  family(
    'Noto Sans Thai',
    '0.4.2',
    /\p{sc=Thai}/u,
    'PGBBBDGfJJ/5y2hNweLBZWD4YmVT4uOO4chsOPXyl0TktaBJamDKVKv/WbGiDTeBGdkegLiytsWo+lhnkHP5qA==',
  ),
  family(
    'Noto Sans Khmer',
    '0.4.3',
    /\p{sc=Khmer}/u,
    'vBG7J/w4j+tPTPA53a43zb/s/K3AjHRTDbEG4omn/xs4dThknBh4aVRJ4zwROLy7OeZnhQPDkGRUEPAi8C/btg==',
  ),
  family(
    'Noto Sans Lao',
    '0.4.2',
    /\p{sc=Lao}/u,
    'gM/grIG03BWSk8lqiR1IC7WHpGH/8TrvwU0ZjEvs236YiN0LK2qQythq6lqcJbENo/0HMxdk13n35yhqnHVJ8g==',
  ),
]

const signs = [
  family(
    'Noto Sans',
    '0.4.2',
    /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Inherited}\p{Lm}\p{Sc}\p{P}\p{No}\u2100-\u214f]/u,
    'zYD8G2ijWLxqmquoQgghNh/x9p0yxWwArD0oxO1oXY1qx5vOd4t0Kbhnu/Cx8RTy08OgA8RtxuULZFaXwVPnPw==',
  ),
  family(
    'Noto Sans Math',
    '0.4.2',
    /[\p{Math}\u2190-\u2bff]/u,
    'Kgj0kKibznTLYcbpR8Tk2ybr76uMOyrlyoP5F9G+0UiJzAMA4zG/XIlrgXKzfFGERhA0Rc3vbwDeeTxwXPlaYg==',
    false,
  ),
  family(
    'Noto Emoji',
    '0.4.7',
    /\p{Emoji}/u,
    'Gs7URwtKmCzzdGUTYbG8MIohyaQPgGxIaQG5hvyEAaQiEGJpQy6gyP3NDICE0EJkOJFoe1JFD3Hf1L4a3qe4KA==',
    false,
  ),
]

/** In the order in which they are tried. Chinese and Japanese draw the same characters differently. */
export function familiesFor(text: string, language: string): Family[] {
  const isJapanese = /^ja\b/i.test(language) || (!/^zh\b/i.test(language) && /\p{sc=Hiragana}/u.test(text))
  const first = isJapanese ? japanese : /^zh-(?:Hant|TW|HK|MO)/i.test(language) ? traditional : simplified
  return [...new Set([...scripts, first, simplified, japanese, traditional, ...signs])]
}
