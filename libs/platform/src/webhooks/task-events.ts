import { WEBHOOK } from './channel.js';

/**
 * SQL that writes a message for each webhook that wants to hear of the tasks in `moved`, which have just ended or
 * asked. It takes only ids, codes and counts, so no cell's value can be in one.
 */
export const POST_TASK_EVENTS = `
  INSERT INTO outbox (channel, destination, body)
  SELECT '${WEBHOOK.name}', webhooks.id, jsonb_build_object(
    'type', CASE WHEN finished_at IS NULL THEN 'task.asked' ELSE 'task.ended' END,
    'timestamp', to_char(status_since AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
    'data', jsonb_build_object(
      'task_id', moved.id, 'kind', kind, 'status', status, 'result', result, 'version', version,
      'dataset', dataset, 'parent_id', parent_id, 'error_code', error_code, 'question', question -> 'option'))
  FROM moved JOIN webhooks
    ON (kinds IS NULL OR kind = ANY(kinds)) AND (datasets IS NULL OR dataset = ANY(datasets))
   AND (statuses IS NULL OR status = ANY(statuses))
  WHERE finished_at IS NOT NULL OR status = 'action_required'
  RETURNING id`;
