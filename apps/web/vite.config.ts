import vue from '@vitejs/plugin-vue';
import { defaultClientConditions, defineConfig } from 'vite';
import { guide } from './guide/plugin.js';
import { samples } from './samples/plugin.js';

export default defineConfig({
  base: './', // so that the page also works under a proxy's sub-path
  plugins: [vue(), samples(), guide()],
  resolve: { conditions: ['sheetmill-source', ...defaultClientConditions] },
  server: { proxy: { '/api': { target: `http://127.0.0.1:${process.env.PORT ?? 3000}` } } },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    target: ['chrome109', 'firefox115', 'safari16'], // the first two are the last for Windows 7
    assetsInlineLimit: 0, // the content security policy allows no data: address
    reportCompressedSize: false,
    // The contract builds its schemas on import. The page uses none, and this leaves them and zod out.
    rolldownOptions: { treeshake: { moduleSideEffects: [{ test: /libs[\\/]contract/, sideEffects: false }] } },
  },
});
