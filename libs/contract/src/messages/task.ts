import { webhookMessages } from './task/webhooks.js';
import { type Catalog, counted, figure, type Wording } from './wording.js';

export const taskMessages = {
  queued: () => ({ en: 'Waiting for a worker', zh: '正在排队，等待处理' }),
  queued_in_line: () => ({ en: 'Waiting for your earlier tasks to end', zh: '正在等待您之前的任务结束' }),
  not_waiting: () => ({
    en: 'Only a task that is waiting has a priority to change.',
    zh: '只有等待中的任务可以调整优先级。',
  }),
  queued_again: () => ({
    en: 'Its worker stopped, so the task is waiting to run again',
    zh: '处理进程已停止，任务正在等待重新运行',
  }),
  no_worker: () => ({
    en: 'No worker is running. The task is safe; please contact your administrator',
    zh: '当前没有可用的处理进程。任务不会丢失，请联系管理员',
  }),
  starting: () => ({ en: 'Starting', zh: '正在启动' }),
  awaiting_answer: () => ({ en: 'Waiting for your answer', zh: '等待您的回答' }),
  ended_success: () => ({ en: 'Finished', zh: '已完成' }),
  ended_partial_success: () => ({ en: 'Finished, but some rows failed', zh: '已完成，部分行失败' }),
  ended_error: () => ({ en: 'Failed', zh: '失败' }),
  ended_interrupted: () => ({ en: 'Interrupted', zh: '已中断' }),
  ended_cancelled: () => ({ en: 'Cancelled', zh: '已取消' }),

  cancelled: () => ({ en: 'The task was cancelled.', zh: '任务已取消。' }),
  unanswered: ({ hours }: { hours: number }) => ({
    en: `The task was cancelled because its question had no answer for ${counted(hours, 'hour')}. Retry it to go on.`,
    zh: `问题在 ${figure(hours)} 小时内无人回答，任务已取消。如需继续，请重试。`,
  }),
  answer_needed: ({ option, prompt }: { option: string; prompt: Wording }) => ({
    en: `The task needs an answer, and was told not to wait for one. ${prompt.en} Send it again with the option ${option}.`,
    zh: `任务需要回答一个问题，但已设置为不等待。${prompt.zh}请带上选项 ${option} 重新提交。`,
  }),
  worker_died: ({ deaths }: { deaths: number }) => ({
    en: `The task’s worker stopped unexpectedly ${figure(deaths)} times. Retry it, and tell your administrator if this happens again.`,
    zh: `处理进程意外停止了 ${figure(deaths)} 次。请重试；如再次发生，请联系管理员。`,
  }),
  timed_out: ({ seconds }: { seconds: number }) => ({
    en: `The task ran past its limit of ${seconds < 120 ? counted(seconds, 'second') : counted(Math.round(seconds / 60), 'minute')}. Use a smaller file, or ask your administrator to raise the limit.`,
    zh: `任务运行超过了 ${seconds < 120 ? `${figure(seconds)} 秒` : `${figure(Math.round(seconds / 60))} 分钟`}的上限。请使用较小的文件，或请管理员提高上限。`,
  }),
  out_of_memory: ({ megabytes }: { megabytes: number }) => ({
    en: `This file needs more than the ${figure(megabytes)} MB of memory that a task may use. Save it as xlsx or CSV, make it smaller, or ask your administrator to raise the limit.`,
    zh: `处理此文件所需的内存超过了 ${figure(megabytes)} MB 的上限。请另存为 xlsx 或 CSV、缩小文件，或请管理员提高上限。`,
  }),
  disk_full: () => ({
    en: 'The server’s disk is full. Tell your administrator, and try again when there is room.',
    zh: '服务器磁盘已满。请联系管理员，待有空间后重试。',
  }),
  input_missing: () => ({
    en: 'The uploaded file is no longer on the server. Upload it again.',
    zh: '服务器上已没有上传的文件，请重新上传。',
  }),
  internal_error: () => ({
    en: 'Something went wrong on the server. Try again, and tell your administrator if this happens again.',
    zh: '服务器出现故障。请重试；如再次发生，请联系管理员。',
  }),

  task_active: () => ({
    en: 'You already have a task of this kind in progress. Wait for it to end, or cancel it.',
    zh: '您已有一个同类任务正在进行。请等待其结束，或将其取消。',
  }),
  stale_client: () => ({
    en: 'This page is out of date: please reload it. No task was created, and your results are safe.',
    zh: '页面版本已过期，请刷新页面。本次未创建任务，已有的结果不受影响。',
  }),
  not_found: () => ({ en: 'There is nothing at this address.', zh: '找不到请求的内容。' }),
  task_not_found: () => ({ en: 'There is no such task.', zh: '找不到该任务。' }),
  not_asking: () => ({ en: 'This task is not waiting for an answer.', zh: '该任务当前不需要回答。' }),
  no_such_answer: () => ({
    en: 'This task has no such answer to change.',
    zh: '该任务没有这项可以更改的回答。',
  }),
  already_ended: () => ({ en: 'This task has already ended.', zh: '该任务已经结束。' }),
  not_ended: () => ({ en: 'This task has not ended yet.', zh: '该任务尚未结束。' }),
  still_in_use: () => ({
    en: 'Another task is still using this task’s files. Wait for it to end, or cancel it.',
    zh: '另一个任务仍在使用该任务的文件。请等待其结束，或将其取消。',
  }),
  no_result_file: () => ({ en: 'This task has no file to download.', zh: '该任务没有可下载的文件。' }),
  expired: () => ({
    en: 'This task’s files have expired or were deleted. Upload the file again.',
    zh: '该任务的文件已过期或已删除，请重新上传。',
  }),
  file_too_large: ({ megabytes }: { megabytes: number }) => ({
    en: `The file is larger than the limit of ${figure(megabytes)} MB.`,
    zh: `文件超过了 ${figure(megabytes)} MB 的上限。`,
  }),
  file_missing: () => ({
    en: 'Send one file as the multipart field “file”.',
    zh: '请通过 multipart 字段“file”上传一个文件。',
  }),
  invalid_request: ({ faults }: { faults: string }) => ({
    en: `The request is not valid. ${faults}`,
    zh: `请求无效。${faults}`,
  }),
  option_is_fixed: ({ option }: { option: string }) => ({
    en: `The option ${option} cannot change after the upload. Start a new task.`,
    zh: `选项 ${option} 在上传后不能更改，请新建任务。`,
  }),
  option_too_late: ({ option }: { option: string }) => ({
    en: `The task has begun to write, so the option ${option} can no longer change. Cancel it, and retry it with that option.`,
    zh: `任务已开始写入，选项 ${option} 不能再更改。请先取消任务，再带上该选项重试。`,
  }),
  fixes_not_taken: () => ({ en: 'Only an import takes fixes.', zh: '只有导入任务可以提交修正。' }),
  idempotency_conflict: () => ({
    en: 'This Idempotency-Key was already used for another file or other options.',
    zh: '该 Idempotency-Key 已用于其他文件或选项。',
  }),
  queue_full: ({ tasks }: { tasks: number }) => ({
    en: `The queue is full, with ${counted(tasks, 'task')} waiting. Try again in a few minutes.`,
    zh: `队列已满（${figure(tasks)} 个任务在等待），请几分钟后再试。`,
  }),
  quota_exceeded: ({ megabytes }: { megabytes: number }) => ({
    en: `Your files on the server would pass your quota of ${figure(megabytes)} MB. Delete the files of earlier tasks, or wait for them to expire.`,
    zh: `您在服务器上的文件将超过 ${figure(megabytes)} MB 的配额。请删除之前任务的文件，或等待其过期。`,
  }),
  unavailable: () => ({
    en: 'The server cannot reach its database or its files just now. Try again in a moment.',
    zh: '服务器暂时无法连接数据库或文件存储，请稍后再试。',
  }),
  range_not_satisfiable: () => ({ en: 'The range lies outside the file.', zh: '请求的范围超出了文件大小。' }),
  ...webhookMessages,
} satisfies Catalog;
