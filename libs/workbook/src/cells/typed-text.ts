const FIGURE = /^[\s(+\-−¥￥$€£]*\d[\d\s.,']*[)%元€]{0,2}\s?$/;
const DATE = /^\s?\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}/;
const LONGEST_FIGURE = 40;

/** Whether a text looks like a number in anyone's spelling, as every number in a CSV or a web page is text. */
export const isFigureText = (text: string): boolean => text.length < LONGEST_FIGURE && FIGURE.test(text);

export const isTypedDate = (text: string): boolean => DATE.test(text);
