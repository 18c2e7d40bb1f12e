/** The id of a question's place in the guide. Several kinds ask `confirm`, each of something else. */
export const placeOfQuestion = (kind: string, option: string): string =>
  option === 'confirm' ? `${option}_${kind}` : option;
