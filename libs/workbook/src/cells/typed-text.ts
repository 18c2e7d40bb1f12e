const DATE = /^\s?\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}/;

export const isTypedDate = (text: string): boolean => DATE.test(text);
