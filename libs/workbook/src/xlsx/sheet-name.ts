/** Other formats allow names that Excel does not. */
export const legalSheetName = (name: string): string =>
  name
    .slice(0, 31)
    .toWellFormed()
    .replace(/[*?:/\\[\]\p{Cc}\p{Noncharacter_Code_Point}]|^'|'$|^history$/giu, '_') || 'Sheet1';
