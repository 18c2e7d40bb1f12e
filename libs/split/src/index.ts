export { splitJob } from './split.js';
