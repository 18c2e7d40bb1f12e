export { countRecipients, findRecipients, pageOfRecipients, type RecipientRow } from './board.js';
export { createLinks, findLink, linkUrl, noteOpened, type OpenLink, revokeLinks } from './links.js';
export { boardWorkbook, linksWorkbook } from './workbooks.js';
