export {
  changeAddress,
  countRecipients,
  findRecipients,
  pageOfRecipients,
  presentRecipient,
  type RecipientRow,
} from './board.js';
export { createLinks, findLink, linkUrl, noteOpened, type OpenLink, revokeLinks } from './links.js';
export { stopRestoredSends } from './mail/audience.js';
export { faultOfWording, type Letter, letterTo, placeholdersOf, STAND_IN_TOKEN } from './mail/letter.js';
export { type Attachment, type MailSettings, tryMail } from './mail/mail-server.js';
export { sendJob } from './mail/send-job.js';
export { deleteRecipe, findRecipe, listRecipes, renameRecipe, saveRecipe, wordingFor } from './recipes.js';
export { boardWorkbook, linksWorkbook } from './workbooks.js';
