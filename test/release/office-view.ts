import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';

const only = (object, names) => Object.fromEntries(names.split(' ').map((name) => [name, object[name]]));

async function viewOfTask(user, task_id) {
  const task = await user.read({ task_id });
  const path = `/tasks/${task_id}`;
  const view = {
    ...only(
      task,
      'task_id kind parent_id status error_code result file_name created_by created_at finished_at expired',
    ),
    asks: task.action?.option ?? null,
    details: task.details.map(({ code }) => code),
    timeline: (await user.get(`${path}/timeline`)).items.map((entry) => only(entry, 'at event status')),
  };
  if (task.download_url) {
    // As they were stored, which is not always by Excel's rules.
    const { body } = await user.request('GET', task.download_url);
    view.download = createHash('sha256')
      .update(await buffer(body))
      .digest('hex');
  }
  if (task.download_url && task.kind === 'split') {
    view.parts = (await user.items(`${path}/parts`)).map((part) => only(part, 'key file rows bytes sha256'));
  }
  if (task.kind === 'import' && task.finished_at && !task.expired) {
    view.failures = (await user.items(`${path}/failures`)).map(({ row, values, errors }) => ({
      ...{ row, values },
      errors: errors.map((error) => only(error, 'field code')),
    }));
  }
  return view;
}

/** What an admin sees of an office through the API, without the wording, which may change. */
export async function viewOfOffice(admin, taskIds) {
  const view = { tasks: {}, datasets: {} };
  for (const [name, id] of Object.entries(taskIds)) view.tasks[name] = await viewOfTask(admin, id);
  for (const { name, schema } of (await admin.get('/datasets')).items) {
    view.datasets[name] = {
      schema,
      access: only(await admin.get(`/admin/datasets/${name}/access`), 'read import'),
      records: await admin.items(`/datasets/${name}/records`),
    };
  }
  view.accounts = (await admin.get('/admin/accounts')).items.map((account) => only(account, 'name role disabled'));
  return view;
}
