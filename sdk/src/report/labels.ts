// A report's own wording in other languages. What has no translation stays in English.
import type { Block, Item, Line } from './blocks.ts'

const languages = ['de', 'es', 'fr', 'ru', 'zh', 'ar']

/** By the English, in the order of `languages`. Each `#` stands for a number, a date or an engine's name, in turn. */
const labels: Record<string, string> = {
  Sources: 'Quellen|Fuentes|Sources|Источники|来源|المصادر',
  'sources)': 'Quellen)|fuentes)|sources)|ист.)|个来源)|مصادر)',
  'Context of the citations':
    'Kontext der Belege|Contexto de las citas|Contexte des citations|Контекст цитат|引文的上下文|سياق الاستشهادات',
  Working: 'Rechenweg|Cálculos|Calculs|Расчёты|计算过程|الحسابات',
  Period: 'Zeitraum|Periodo|Période|Период|期间|الفترة',
  Subject: 'Gegenstand|Sujeto|Sujet|Объект|对象|الموضوع',
  'Not established': 'Nicht belegt|Sin establecer|Non établi|Не установлено|未能确认|ما لم يثبت',
  'Where sources disagree':
    'Wo sich die Quellen widersprechen|Dónde discrepan las fuentes|Désaccords entre les sources|Расхождения в источниках|来源之间的分歧|مواضع اختلاف المصادر',
  'Newer:': 'Neuer:|Más reciente:|Plus récent :|Новее:|较新：|الأحدث:',
  Superseded: 'Überholt|Sustituido|Remplacé|Заменено|已被取代|حلّ محله غيره',
  But: 'Aber|Pero|Mais|Однако|但是|لكن',
  'Left out': 'Ausgelassen|Omitido|Laissé de côté|Не учтено|未纳入|ما استُبعد',
  'Appendix: rejected claims':
    'Anhang: abgelehnte Aussagen|Anexo: afirmaciones rechazadas|Annexe : affirmations rejetées|Приложение: отклонённые утверждения|附录：被否决的论断|ملحق: الادعاءات المرفوضة',
  'quoted word for word': 'wörtlich zitiert|cita literal|cité mot pour mot|дословная цитата|原文引用|مقتبس حرفيًا',
  'no quote: the whole source was read, and checked for':
    'kein Zitat: Die ganze Quelle wurde gelesen und geprüft auf|sin cita: se leyó toda la fuente y se comprobó|sans citation : toute la source a été lue et vérifiée pour|без цитаты: источник прочитан целиком и проверен на|无引文：已通读来源并核查|بلا اقتباس: قُرئ المصدر كله وفُحص بحثًا عن',
  'its source begins under':
    'die Quelle beginnt unter|su fuente empieza bajo|sa source commence sous|источник начинается с раздела|来源始于|يبدأ مصدره تحت',
  'checked as': 'geprüft als|comprobado como|vérifié comme|проверено как|核查类型|فُحص بوصفه',
  'read by': 'gelesen per|leído por|lu par|распознано через|识别方式：|مقروء بتقنية',
  'OCR may misread a letter or a digit, and the critics saw only its reading.':
    'OCR kann Buchstaben oder Ziffern falsch lesen, und die Prüfer sahen nur das Erkannte.|El OCR puede leer mal una letra o una cifra, y los revisores solo vieron su lectura.|L’OCR peut mal lire une lettre ou un chiffre, et les vérificateurs n’ont vu que sa lecture.|OCR может исказить букву или цифру, а рецензенты видели только распознанный текст.|OCR 可能认错字母或数字，评审只看到了识别结果。|قد يخطئ التعرف الضوئي في حرف أو رقم، ولم يرَ المدققون إلا قراءته.',
  ', in': ', in|, en|, dans|,|，位于|، في',
  row: 'Zeile|fila|ligne|строка|行|الصف',
  column: 'Spalte|columna|colonne|столбец|列|العمود',
  table: 'Tabelle|tabla|tableau|таблица|表|الجدول',
  under: 'unter|bajo|sous|в разделе|属于|تحت',
  labelled: 'beschriftet mit|con el rótulo|avec le libellé|с подписью|标为|بعنوان',
  'read as': 'gelesen als|leído como|lu comme|понято как|理解为|مفهوم على أنه',
  'stated as': 'formuliert als|enunciado como|énoncé ainsi|сформулировано как|表述为|بصيغة',
  about: 'über|sobre|au sujet de|о|关于|عن',
  by: 'von|de|par|автор|作者|بقلم',
  'in place of': 'anstelle von|en lugar de|à la place de|вместо|取代|بدلًا من',
  'replaced by': 'ersetzt durch|sustituido por|remplacé par|заменено на|被取代为|حلّ محله',
  'published #': 'veröffentlicht #|publicado el #|publié le #|опубликовано #|发布于 #|نُشر في #',
  'in force from #': 'gültig ab #|vigente desde #|en vigueur depuis #|действует с #|自 # 起生效|ساري من #',
  'read #': 'gelesen #|leído el #|lu le #|прочитано #|读取于 #|قُرئ في #',
  'No answer was found in the sources.':
    'In den Quellen wurde keine Antwort gefunden.|No se halló respuesta en las fuentes.|Aucune réponse n’a été trouvée dans les sources.|В источниках ответ не найден.|未在来源中找到答案。|لم يُعثر على جواب في المصادر.',
  'One researcher found nothing.':
    'Ein Rechercheur fand nichts.|Un investigador no halló nada.|Un chercheur n’a rien trouvé.|Один исследователь ничего не нашёл.|一名研究员未找到任何内容。|لم يجد باحث واحد شيئًا.',
  'No second one confirmed it.':
    'Kein zweiter hat das bestätigt.|Ningún otro lo confirmó.|Aucun autre ne l’a confirmé.|Второй этого не подтвердил.|没有第二名研究员加以确认。|ولم يؤكد ذلك باحث ثانٍ.',
  'A likely source could not be read:':
    'Eine naheliegende Quelle ließ sich nicht lesen:|No se pudo leer una fuente probable:|Une source probable n’a pas pu être lue :|Не удалось прочитать вероятный источник:|可能相关的来源无法读取：|تعذّرت قراءة مصدر محتمل:',
  'No answer was found, but not every source could be read:':
    'Keine Antwort gefunden, doch nicht jede Quelle ließ sich lesen:|No se halló respuesta, pero no se pudieron leer todas las fuentes:|Aucune réponse trouvée, mais certaines sources n’ont pas pu être lues :|Ответ не найден, но не все источники удалось прочитать:|未找到答案，但有来源无法读取：|لم يُعثر على جواب، لكن تعذّرت قراءة بعض المصادر:',
  'Searches were refused by:':
    'Suchanfragen wurden abgewiesen von:|Las búsquedas fueron rechazadas por:|Les recherches ont été refusées par :|Поисковые запросы отклонены:|搜索请求被以下服务拒绝：|رُفضت عمليات البحث من:',
  'Searches failed at:':
    'Suchanfragen schlugen fehl bei:|Las búsquedas fallaron en:|Les recherches ont échoué sur :|Поиск не сработал:|以下服务搜索失败：|فشل البحث في:',
  'and others': 'und weitere|y otras|et d’autres|и другие|等|وغيرها',
  'The answer may be in what was not read.':
    'Die Antwort kann im Ungelesenen stehen.|La respuesta puede estar en lo que no se leyó.|La réponse peut se trouver dans ce qui n’a pas été lu.|Ответ может быть в непрочитанном.|答案可能就在未能读取的内容中。|قد يكون الجواب فيما لم يُقرأ.',
  'The research could not be completed, so this says nothing about what the sources hold.':
    'Die Recherche wurde nicht abgeschlossen und sagt daher nichts über den Inhalt der Quellen.|La investigación no se completó, así que no dice nada del contenido de las fuentes.|La recherche n’a pas abouti et ne dit donc rien du contenu des sources.|Исследование не завершено и ничего не говорит о содержании источников.|研究未能完成，因此不能说明来源的内容。|لم يكتمل البحث، فلا يدل هذا على ما في المصادر.',
  'The poster stopped this bounty.':
    'Der Auftraggeber hat diese Recherche gestoppt.|Quien la encargó detuvo esta investigación.|Le commanditaire a arrêté cette recherche.|Заказчик остановил это исследование.|发布者已停止此项研究。|أوقف صاحب الطلب هذا البحث.',
  'The bounty was ended early, because its planner went away.':
    'Die Recherche wurde vorzeitig beendet, weil ihr Planer ausfiel.|La investigación terminó antes de tiempo porque su planificador dejó de responder.|La recherche a pris fin plus tôt, car son planificateur ne répondait plus.|Исследование завершено досрочно: планировщик перестал отвечать.|规划者失去联系，研究提前结束。|أُنهي البحث مبكرًا لغياب المخطط.',
  'The bounty was ended early, because its critics went away.':
    'Die Recherche wurde vorzeitig beendet, weil ihre Prüfer ausfielen.|La investigación terminó antes de tiempo porque sus revisores dejaron de responder.|La recherche a pris fin plus tôt, car ses vérificateurs ne répondaient plus.|Исследование завершено досрочно: рецензенты перестали отвечать.|评审失去联系，研究提前结束。|أُنهي البحث مبكرًا لغياب المدققين.',
  'The question rests on a false premise: the sources say otherwise.':
    'Die Frage beruht auf einer falschen Annahme: Die Quellen sagen etwas anderes.|La pregunta parte de una premisa falsa: las fuentes dicen otra cosa.|La question repose sur une prémisse fausse : les sources disent autre chose.|Вопрос основан на ложной посылке: источники говорят иное.|问题的前提有误：来源的说法不同。|يقوم السؤال على افتراض خاطئ: المصادر تقول غير ذلك.',
  'This answers only a part of the question.':
    'Dies beantwortet nur einen Teil der Frage.|Esto responde solo a una parte de la pregunta.|Ceci ne répond qu’à une partie de la question.|Это ответ лишь на часть вопроса.|这只回答了问题的一部分。|هذا جواب عن جزء من السؤال فقط.',
  'No answer was established.':
    'Es ließ sich keine Antwort belegen.|No se estableció ninguna respuesta.|Aucune réponse n’a été établie.|Ответ не установлен.|未能确认答案。|لم يثبت جواب.',
  'No full answer was established.':
    'Es ließ sich keine vollständige Antwort belegen.|No se estableció una respuesta completa.|Aucune réponse complète n’a été établie.|Полный ответ не установлен.|未能确认完整的答案。|لم يثبت جواب كامل.',
  'This is what could be verified.':
    'Folgendes ließ sich prüfen.|Esto es lo que se pudo verificar.|Voici ce qui a pu être vérifié.|Вот что удалось проверить.|以下是能够核实的内容。|هذا ما أمكن التحقق منه.',
  '# drafted sentences did not pass the check against the claims cited.':
    'Sätze des Entwurfs, die die Prüfung nicht bestanden: #.|Frases del borrador que no superaron la comprobación: #.|Phrases du brouillon écartées à la vérification : #.|Предложений черновика, не прошедших проверку: #.|草稿中有 # 句未通过核查。|جمل المسودة التي لم تجتز التحقق: #.',
  'An independent critic looked for each quote in its source, and approved # of # claims.':
    'Ein unabhängiger Prüfer hat jedes Zitat in seiner Quelle gesucht und # von # Aussagen bestätigt.|Un revisor independiente buscó cada cita en su fuente y aprobó # de # afirmaciones.|Un vérificateur indépendant a cherché chaque citation dans sa source et approuvé # affirmations sur #.|Независимый рецензент сверил каждую цитату с источником и одобрил утверждений: # из #.|独立评审核对了每条引文的来源，通过 # 条论断，共 # 条。|راجع مدقق مستقل كل اقتباس في مصدره وأقرّ # من # من الادعاءات.',
  'Code checked the figures and any arithmetic exactly.':
    'Zahlen und Rechnungen wurden maschinell exakt geprüft.|Un programa comprobó con exactitud las cifras y los cálculos.|Un programme a vérifié exactement les chiffres et les calculs.|Числа и расчёты точно проверены программой.|数字和计算已由程序精确核对。|تحقق برنامج من الأرقام والحسابات بدقة.',
  'A claim with no quote rests on the word of the critics, who read all of its source.':
    'Eine Aussage ohne Zitat beruht auf dem Wort der Prüfer, die ihre ganze Quelle gelesen haben.|Una afirmación sin cita se apoya en la palabra de los revisores, que leyeron toda su fuente.|Une affirmation sans citation repose sur la parole des vérificateurs, qui ont lu toute sa source.|Утверждение без цитаты опирается на слово рецензентов, прочитавших источник целиком.|没有引文的论断以通读了来源的评审的判断为据。|يستند الادعاء الخالي من الاقتباس إلى قول المدققين الذين قرؤوا مصدره كله.',
  'A sentence rests on one source unless it says otherwise.':
    'Ein Satz stützt sich auf eine Quelle, sofern nicht anders angegeben.|Cada frase se apoya en una fuente, salvo que indique otra cosa.|Chaque phrase repose sur une source, sauf mention contraire.|Каждое предложение опирается на один источник, если не указано иное.|除非另有说明，每句话依据一个来源。|تستند كل جملة إلى مصدر واحد ما لم يُذكر غير ذلك.',
  '† marks a conclusion that is drawn from the evidence, and that no source states.':
    '† kennzeichnet einen Schluss aus den Belegen, der in keiner Quelle steht.|† señala una conclusión extraída de las pruebas, que ninguna fuente enuncia.|† signale une conclusion tirée des preuves, qu’aucune source n’énonce.|† отмечает вывод из данных, которого нет в самих источниках.|† 表示根据证据得出、来源并未明言的结论。|تشير † إلى استنتاج من الأدلة لا ينص عليه أي مصدر.',
  'What a source says may still be false.':
    'Was eine Quelle sagt, kann dennoch falsch sein.|Lo que dice una fuente puede ser falso.|Ce que dit une source peut être faux.|Сказанное в источнике всё же может быть неверным.|来源的说法仍可能有误。|قد يكون ما يقوله المصدر خاطئًا.',
  'That two quotes disagree is the view of the synthesizer, which critics do not check.':
    'Dass sich zwei Zitate widersprechen, ist die ungeprüfte Ansicht des Verfassers.|Que dos citas discrepen es opinión del redactor, y no se comprueba.|Le désaccord entre deux citations est l’avis du rédacteur, non vérifié.|Расхождение цитат — мнение составителя, оно не проверяется.|引文之间存在分歧是撰写者的看法，未经核查。|تعارض الاقتباسين رأي المحرر ولم يُدقَّق.',
  'Researched on # with the # engine.':
    'Recherchiert am # mit der Engine #.|Investigado el # con el motor #.|Recherche du #, avec le moteur #.|Исследование от #, движок #.|研究日期 #，引擎 #。|أُجري البحث في # بالمحرك #.',
}

const variable = /\d[\d-]*|(?<=with the ).+(?= engine)/g

/** Wording is looked up a sentence or a date at a time, with its nouns in the plural. */
function translate(wording: string, place: number): string {
  const pieces = wording.split(/(^\s+|\s+$|(?<=\.) |(?<=\d), )/)
  const translated = pieces.map((piece) => {
    const values = piece.match(variable) ?? []
    const key = piece.replace(variable, '#').replace(/(?<=# )(claim|drafted sentence)\b/, '$1s')
    const label = Object.hasOwn(labels, key) ? labels[key]?.split('|')[place] : undefined
    return label?.replace(/#/g, () => values.shift() ?? '') ?? piece
  })
  return translated.join('')
}

/** The same blocks with the product's wording in a language. Facts are never touched. */
export function inLanguage(blocks: Block[], language: string): Block[] {
  const place = languages.indexOf(language.toLowerCase().replace(/-.*/, ''))
  if (place < 0) return blocks
  const lineOf = (spans: Line): Line =>
    spans.map((span) => {
      if (typeof span === 'string') return translate(span, place)
      return span.type === 'aside' || span.type === 'strong' ? { ...span, text: lineOf(span.text) } : span
    })
  const itemOf = ({ text, items }: Item): Item => ({ text: lineOf(text), ...(items && { items: items.map(itemOf) }) })
  return blocks.map((block) => {
    if (block.type === 'chart') return block
    if (block.type === 'table') return { ...block, columns: block.columns.map(lineOf) }
    if (block.type === 'list') return { ...block, items: block.items.map(itemOf) }
    if ('blocks' in block) return { ...block, blocks: inLanguage(block.blocks, language) }
    return { ...block, text: lineOf(block.text) }
  })
}
