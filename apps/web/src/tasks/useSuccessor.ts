import type { Ref } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import type { RetryRequest, Task } from '#contract';
import { api } from '../api/client.js';
import { useAction } from '../api/useAction.js';
import { started } from './commands.js';
import { taskPath } from './names.js';

interface Successor {
  busy: Ref<boolean>;
  start: (route: 'retry' | 'undo', body?: RetryRequest, onCreated?: () => void) => Promise<void>;
}

/** Starts the task that retries or undoes this one. Its own page moves on to it; any other shows its latest anyway. */
export function useSuccessor(task: () => Task): Successor {
  const here = useRoute();
  const router = useRouter();
  const { busy, run } = useAction();

  const start: Successor['start'] = (route, body, onCreated) =>
    run(async () => {
      const next = await started(api.post(`/tasks/${task().task_id}/${route}`, body));
      if (next.created) onCreated?.();
      if (next.created && here.name === 'task') await router.push(taskPath(next.task));
    });

  return { busy, start };
}
