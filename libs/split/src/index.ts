export { splitJob } from './job.js';
