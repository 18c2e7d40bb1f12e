/** An owner's saved options and answers, with the header that they were made for. */
import { type MadeFor, type MailWording, type Recipe, type RecipeBasis, Refusal, type Sql, text } from '#contract';
import { storable, toJsonb } from '#platform/database/jsonb';
import { isUniqueViolation } from '#platform/tasks/sql';
import { findItem } from '#platform/tasks/task-items';
import type { TaskRow } from '#platform/tasks/task-row';

const MOST_RECIPES = 100;

/** True of one file or one run only. The sheet and the kept items come from the split's basis instead. */
const NOT_SAVED = [
  ...['queue', 'on_question', 'review', 'confirm', 'preview_key', 'recipe', 'new_columns', 'unclear_recipients'],
  ...['password', 'first_row', 'last_row', 'due_date', 'sheet', 'keep_items'],
];
/** Next month a `keep` would cover what nobody has seen. The basis says exactly what it covered. */
const KEPT_BY_NAME = ['doubtful', 'surroundings', 'namesakes'];

type RecipeRow = Pick<Recipe, 'name' | 'mail'> & { options: { made_for: MadeFor }; updated_at: Date };

const presented = ({ name, options, mail, updated_at }: RecipeRow): Recipe => ({
  name,
  header: options.made_for.columns.map(({ title, letter }) => title || letter),
  options,
  mail,
  updated_at: updated_at.toISOString(),
});

const wordingIn = ({ subject, body, attach }: MailWording): MailWording => ({ subject, body, attach });

export async function listRecipes(sql: Sql, ownerId: string): Promise<Recipe[]> {
  const rows = await sql.query<RecipeRow>('SELECT * FROM recipes WHERE owner_id = $1 ORDER BY updated_at DESC', [
    ownerId,
  ]);
  return rows.map(presented);
}

export async function findRecipe(sql: Sql, ownerId: string, name: string): Promise<Recipe | undefined> {
  const rows = await sql.query<RecipeRow>('SELECT * FROM recipes WHERE owner_id = $1 AND name = $2', [
    ownerId,
    storable(name),
  ]);
  return rows.map(presented).at(0);
}

/** That of the split's last send, or else of its recipe. A mail to chosen people, such as a reminder, counts last. */
export async function wordingFor(sql: Sql, split: TaskRow): Promise<MailWording | null> {
  const sends = await sql.query<{ options: MailWording; is_general: boolean }>(
    `SELECT options, options->'only' IS NULL AS is_general FROM tasks WHERE parent_id = $1 AND kind = 'send' AND NOT expired
     ORDER BY is_general DESC, created_at DESC LIMIT 1`,
    [split.id],
  );
  const [last] = sends.map(({ options }) => wordingIn(options));
  const { recipe } = split.options;
  if (sends.at(0)?.is_general || typeof recipe !== 'string') return last ?? null;
  return (await findRecipe(sql, split.owner_id, recipe))?.mail ?? last ?? null;
}

/** A recipe that was saved before its split was sent gets the mail's text all the same. */
export async function noteWording(sql: Sql, splitId: string, send: MailWording & { only?: unknown }): Promise<void> {
  if (!send.only)
    await sql.query('UPDATE recipes SET mail = $2 WHERE task_id = $1', [splitId, toJsonb(wordingIn(send))]);
}

/** Replaces a recipe of that name. */
export async function saveRecipe(sql: Sql, ownerId: string, name: string, split: TaskRow): Promise<Recipe> {
  const basis = await findItem<RecipeBasis>(sql, split.id, 'basis', 1);
  if (!basis) throw new Refusal('wrong_status', text('recipe_needs_new_split'));
  const saved = Object.entries(split.options).filter(
    ([option, value]) => !NOT_SAVED.includes(option) && !(KEPT_BY_NAME.includes(option) && value === 'keep'),
  );
  const { made_for, keep_items } = basis;
  const options = { ...Object.fromEntries(saved), made_for, ...(keep_items.length > 0 && { keep_items }) };
  const mail = await wordingFor(sql, split);
  const rows = await sql.query<RecipeRow>(
    `INSERT INTO recipes (owner_id, name, task_id, options, mail)
     SELECT $1, $2, $3, $4, $5 WHERE (SELECT count(*) FROM recipes WHERE owner_id = $1 AND name <> $2) < ${MOST_RECIPES}
     ON CONFLICT (owner_id, name) DO UPDATE
     SET task_id = $3, options = $4, mail = $5, updated_at = clock_timestamp()
     RETURNING *`,
    [ownerId, name, split.id, toJsonb(options), mail && toJsonb(mail)],
  );
  if (rows.length === 0) throw new Refusal('conflict', text('too_many_recipes', { most: MOST_RECIPES }));
  return presented(rows[0]);
}

export async function renameRecipe(sql: Sql, ownerId: string, name: string, to: string): Promise<Recipe | undefined> {
  try {
    const rows = await sql.query<RecipeRow>(
      'UPDATE recipes SET name = $3 WHERE owner_id = $1 AND name = $2 RETURNING *',
      [ownerId, name, to],
    );
    return rows.map(presented).at(0);
  } catch (error) {
    throw isUniqueViolation(error) ? new Refusal('conflict', text('recipe_name_taken', { name: to })) : error;
  }
}

export async function deleteRecipe(sql: Sql, ownerId: string, name: string): Promise<boolean> {
  return (
    (await sql.query('DELETE FROM recipes WHERE owner_id = $1 AND name = $2 RETURNING name', [ownerId, name])).length >
    0
  );
}
