import { figure } from '#contract';
import { BUDGET_KEY, BUDGET_ROLES, budgetOf } from './split/budget.js';
import { Client } from './support/client.js';
import { medianOf, printTable, seconds } from './support/figures.js';
import { peakJobMemory, withProduct } from './support/product.js';

const [ROWS, PARTS, ROUNDS] = [100_000, 50, 5];
const AT_MOST_TIMES = 3;

/** One workbook is split both ways, by a product that has done each once before. */
export async function run(): Promise<void> {
  const file = budgetOf(ROWS, PARTS);
  await withProduct({}, async (system) => {
    const client = await Client.guestAt(system.url);
    const split = (roles: object) => (): Promise<number> =>
      seconds(async () => {
        const options = { sheet: 'Sales', column: BUDGET_KEY, sheet_roles: JSON.stringify(roles) };
        const task = await client.finished(await client.upload('/splits', file, options));
        const lacksSomething = task.details.some(({ code }) => /pivot|pending|emptied|doubtful/.test(code));
        if (task.result?.files !== PARTS || (roles === BUDGET_ROLES && lacksSomething))
          throw new Error(`Wrong result: ${JSON.stringify(task.details)}`);
        await client.download(task);
      });
    let [plain, working] = [0, 0];
    const memory = await peakJobMemory(system, async () => {
      for (const roles of [{}, BUDGET_ROLES]) await split(roles)();
      plain = await medianOf(ROUNDS, split({}));
      working = await medianOf(ROUNDS, split(BUDGET_ROLES));
    });
    printTable(`${figure(ROWS)} rows into ${PARTS} working copies (the median of ${ROUNDS})`, [
      {
        'Plain split': `${plain.toFixed(2)} s`,
        'Working copies': `${working.toFixed(2)} s`,
        Times: (working / plain).toFixed(1),
        [`At most ${AT_MOST_TIMES} times`]: working <= AT_MOST_TIMES * plain ? 'yes' : 'NO',
        'Job process': memory > 0 ? `${memory} MiB` : 'unknown',
      },
    ]);
  });
}
