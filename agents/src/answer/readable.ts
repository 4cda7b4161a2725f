import { isEnglish } from '../critic/language.ts'

/** No one clause has all the words of a longer question, and matching them takes time with the square of their number. */
const maxQuestionLength = 400

/** Whether the rules can read an ask's question. Any other is researched as a report's is, and left to a chat model. */
export const isReadable = (question: string) => question.length <= maxQuestionLength && isEnglish(question)
