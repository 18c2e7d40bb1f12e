/** Gives a job `count` items in order, and loads up to `ahead` more while it works on one. */
export async function* loadAhead<Item>(
  load: (index: number) => Item | Promise<Item>,
  { count, ahead }: { count: number; ahead: number },
): AsyncGenerator<Item> {
  const loading: Promise<Item>[] = [];
  for (let index = 0; index < count; index++) {
    while (loading.length <= ahead && index + loading.length < count) {
      const item = Promise.resolve(load(index + loading.length));
      item.catch(() => undefined); // It fails in its turn, which may never come.
      loading.push(item);
    }
    yield await loading.splice(0, 1)[0];
  }
}
