export {
  changeAddress,
  countRecipients,
  findRecipients,
  pageOfRecipients,
  presentRecipient,
  type RecipientRow,
} from './board.js';
export {
  createLinks,
  findLink,
  keepOnlyLinks,
  linkUrl,
  noteOpened,
  type OpenLink,
  revokeLinks,
  workingLinks,
} from './links.js';
export { faultOfWording, type Letter, letterTo, placeholdersOf, STAND_IN_TOKEN } from './mail/letter.js';
export { type Attachment, type MailSettings, tryMail } from './mail/mail-server.js';
export { stopRestoredSends } from './mail/restored-sends.js';
export { sendJob } from './mail/send-job.js';
export { deleteRecipe, findRecipe, listRecipes, renameRecipe, saveRecipe, wordingFor } from './recipes.js';
export { boardWorkbook, linksWorkbook } from './workbooks.js';
