import { reactive, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';

type Filters<Name extends string> = Record<Name, string> & { page: number };

/** A list's filters and page, kept in the address. A change of filter goes back to the first page. */
export function useFilters<Name extends string>(...names: Name[]): Filters<Name> {
  const route = useRoute();
  const router = useRouter();
  const { path } = route;

  const inAddress = (): Record<string, string | number> => ({
    ...Object.fromEntries(names.map((name) => [name, String(route.query[name] ?? '')])),
    page: Math.max(1, Math.floor(Number(route.query.page)) || 1),
  });
  const filters = reactive(inAddress());

  watch(
    () => route.query,
    () => route.path === path && Object.assign(filters, inAddress()),
  );
  watch(
    names.map((name) => () => filters[name]),
    () => (filters.page = 1),
    { flush: 'sync' },
  );
  watch(filters, () => {
    const set = Object.entries(filters).filter(([name, value]) => value && !(name === 'page' && value === 1));
    void router.replace({ query: Object.fromEntries(set) });
  });

  return filters as Filters<Name>;
}
