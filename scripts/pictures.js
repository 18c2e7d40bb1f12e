/** Takes the guide's pictures from the real page, in each language. */
import { buildPage, prepare } from './lib/steps.js';

prepare();
const { takePictures } = await import('./lib/guide-pictures.js');
await takePictures();
buildPage();
