import { expect, it, onTestFinished } from 'vitest';
import { uniqueName } from '../accounts/people.js';
import { xlsx } from '../support/books/index.js';
import { PAYROLL_HEADER, payslips } from '../support/payroll.js';
import { clerk, system } from './office.js';

/** Gives a function that lists every state which a task's row has had since, however briefly. */
async function watchTasks() {
  await system.sql('CREATE TABLE watched (id uuid, state text)');
  await system.sql(`CREATE FUNCTION watch() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN INSERT INTO watched VALUES (NEW.id, to_json(NEW)); RETURN NEW; END'`);
  await system.sql('CREATE TRIGGER watch AFTER INSERT OR UPDATE ON tasks FOR EACH ROW EXECUTE FUNCTION watch()');
  onTestFinished(async () => {
    await system.sql('DROP FUNCTION watch CASCADE');
    await system.sql('DROP TABLE watched');
  });
  return async ({ task_id }) =>
    (await system.sql('SELECT state FROM watched WHERE id = $1', [task_id])).map(({ state }) => state);
}

/** Answers as the page does. */
const answer = async (task, options) =>
  clerk.wait(await clerk.post(`/tasks/${task.task_id}/answer?on_error=ask`, options));

export function passwordTests() {
  it('forgets what earlier questions quoted', async () => {
    const rows = payslips(3, uniqueName());
    const first = await clerk.run('/splits', rows.join('\n'), { column: 'A', review: true });
    expect(first.action.prompt).toContain(rows[0][3]);
    const review = await answer(first, { has_header: false });
    expect(JSON.stringify(review.action)).toContain(rows[0][3]);

    const statesOf = await watchTasks();
    const locked = await answer(review, { password_column: 'D' });
    expect(locked.answers.map(({ option }) => option)).toEqual(['has_header']);
    const states = await statesOf(locked);
    expect(states.map((state) => JSON.parse(state).status)).toEqual(
      expect.arrayContaining(['queued', 'running', 'action_required']),
    );
    expect(states.join()).not.toContain('tulip');
    await clerk.act(locked, 'cancel');
  });

  it('hands no quote on to a retry', async () => {
    const first = await clerk.run('/splits', payslips(3, uniqueName()).join('\n'), { column: 'A' });
    const open = await answer(first, { has_header: false });
    expect(JSON.stringify(open.answers)).toContain('tulip');

    const statesOf = await watchTasks();
    const locked = await clerk.wait(await clerk.act(open, 'retry', { options: { password_column: 'D' } }));
    expect(locked).toMatchObject({ status: 'success', answers: [{ option: 'has_header' }] });
    expect((await statesOf(locked)).join()).not.toContain('tulip');
  });

  it('brings the question back after a slip in the same answer', async () => {
    const asking = await clerk.run('/splits', xlsx([PAYROLL_HEADER, ...payslips(3, uniqueName())]), {});
    const slip = { column: 'No', password_column: 'Code', last_row: 1 };
    const again = await answer(asking, slip);
    expect(again.options).toEqual(asking.options);
    expect(again.action).toEqual({
      ...asking.action,
      last_answer: slip,
      slip: { message: expect.any(String), options: expect.arrayContaining(Object.keys(slip)) },
    });
    expect((await answer(again, { ...slip, last_row: 4 })).status).toBe('success');
  });
}
