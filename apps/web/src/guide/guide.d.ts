/** Made from `docs/guide` by `apps/web/guide/plugin.ts`. */
declare module 'virtual:guide/*' {
  export const title: string;
  export const chapters: { place: string; title: string }[];
  export const html: string;
}
