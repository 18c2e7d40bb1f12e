import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { effectScope, ref } from 'vue';
import { isTerminal, PING_INTERVAL_MS, pollAfterMs } from '#contract';
import { connect } from './connection.js';
import { TaskStore } from './store.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const LATENCY = 20;

/** The API as the contract describes it, behind a network that a test can break. */
class FakeServer {
  /** `works`, `refused` (a proxy's 502), `buffered` (open but silent) or `cut` (closed after the first event). */
  streams = 'works';
  up = true;
  requests = [];
  open = new Set();
  tasks = new Map();

  put(id, status) {
    const known = this.tasks.get(id);
    const created_at = known?.created_at ?? new Date(this.tasks.size).toISOString();
    this.tasks.set(id, { task_id: id, status, created_at, version: (known?.version ?? 0) + 1, since: Date.now() });
    for (const stream of [...this.open].filter((stream) => stream.id === id && this.streams === 'works')) {
      stream.on.task(this.view(id));
      if (isTerminal(status) && this.open.has(stream)) stream.on.error();
    }
  }

  view(id) {
    const task = this.tasks.get(id);
    return task ? { ...task, poll_after_ms: pollAfterMs(task.status, Date.now() - task.since) } : null;
  }

  async answer(what, body) {
    this.requests.push({ what, at: Date.now() });
    await new Promise((resolve) => setTimeout(resolve, LATENCY));
    if (!this.up) throw new Error('unreachable');
    return body();
  }

  read = (id) => this.answer('read', () => this.view(id));

  recover = () =>
    this.answer('recover', () => {
      const all = [...this.tasks.keys()].map((id) => this.view(id));
      const ended = all.filter(({ status }) => isTerminal(status));
      return [...all.filter((task) => !ended.includes(task)), ...ended.slice(-1)];
    });

  stream = (id, on) => {
    this.requests.push({ what: 'stream', at: Date.now() });
    const stream = { id, on };
    this.open.add(stream);
    const first = setTimeout(() => {
      if (!this.up || this.streams === 'refused') return on.error();
      if (this.streams !== 'buffered') on.task(this.view(id));
      if (this.streams === 'cut') on.error();
    }, LATENCY);
    const pings = setInterval(() => this.streams === 'works' && on.ping(), PING_INTERVAL_MS);
    return () => {
      clearTimeout(first);
      clearInterval(pings);
      this.open.delete(stream);
    };
  };

  goDown() {
    this.up = false;
    for (const { on } of [...this.open]) on.error();
  }

  /** The times between the last few requests of a kind. */
  gaps(what, count = 3) {
    const times = this.requests.filter((request) => request.what === what).map(({ at }) => at);
    return times.slice(-count).map((at, index) => at - times.at(index - count - 1));
  }
}

let server, store, connection, visible, scope;
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

async function openTab() {
  connection = scope.run(() => connect(store, server, () => visible.value));
  void connection.catchUp();
  await pass(100);
}

beforeEach(() => {
  vi.useFakeTimers();
  [server, store, visible, scope] = [new FakeServer(), new TaskStore(), ref(true), effectScope()];
});
afterEach(() => {
  scope.stop();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

describe('twelve hours of waiting for a person', () => {
  it.each([
    ['works', 10],
    ['refused', 1600],
    ['buffered', 1600],
  ])(
    'with a stream that is "%s" cost under %i requests, and an answer from elsewhere is seen',
    async (streams, budget) => {
      server.streams = streams;
      server.put('a', 'action_required');
      await openTab();
      await pass(12 * HOUR);
      expect(server.requests.length).toBeLessThan(budget);

      server.put('a', 'running');
      await pass(31 * SECOND);
      expect(store.get('a').status).toBe('running');
    },
  );

  it('in a hidden tab cost under 1,600 too', async () => {
    visible.value = false;
    server.put('a', 'action_required');
    await openTab();
    await pass(12 * HOUR);
    expect(server.requests.length).toBeLessThan(1600);
    expect(server.gaps('recover')).toEqual([30_000, 30_000, 30_000]);
  });
});

describe('without a stream', () => {
  beforeEach(() => void (server.streams = 'refused'));

  it('polls at the pace that each reply names, and stops at the end', async () => {
    server.put('a', 'running');
    await openTab();
    await pass(10 * SECOND);
    expect(server.gaps('read')).toEqual([1200, 1200, 1200]);

    server.put('a', 'action_required');
    await pass(30 * SECOND);
    expect(server.gaps('read')).toEqual([5000, 5000, 5000]);
    await pass(10 * MINUTE);
    expect(server.gaps('read')).toEqual([30_000, 30_000, 30_000]);

    server.put('a', 'success');
    await pass(31 * SECOND);
    expect(store.get('a').status).toBe('success');
    expect(vi.getTimerCount()).toBe(0);
  });

  it('keeps its timer while the pace is the same', async () => {
    const timers = vi.spyOn(globalThis, 'setInterval');
    server.put('a', 'running');
    await openTab();
    await pass(MINUTE);
    expect(timers.mock.calls.filter(([, period]) => period === 1200)).toHaveLength(1);
  });

  it.each(['refused', 'cut'])(
    'backs off to five minutes from a stream that is %s, and returns to it',
    async (streams) => {
      server.streams = streams;
      server.put('a', 'running');
      await openTab();
      await pass(HOUR);
      for (const gap of server.gaps('stream')) expect(Math.round(gap / MINUTE)).toBe(5);

      server.streams = 'works';
      await pass(6 * MINUTE);
      const { length } = server.requests;
      await pass(HOUR);
      expect([server.open.size, server.requests.length]).toEqual([1, length]);
    },
  );
});

describe('a stream', () => {
  it('whose pings stop gives way to polling', async () => {
    server.put('a', 'running');
    await openTab();
    server.streams = 'buffered';
    server.put('a', 'success');
    await pass(40 * SECOND);
    expect(store.get('a').status).toBe('success');
  });

  it('that closes after its last event is not taken for lost', async () => {
    server.put('a', 'running');
    await openTab();
    server.put('a', 'success');
    expect(connection.reconnecting.value).toBe(false);
    await pass(MINUTE);
    expect(server.requests.map(({ what }) => what)).toEqual(['recover', 'stream']);
  });

  it('is back right after a long outage, through which the task never looks failed', async () => {
    server.put('a', 'running');
    await openTab();
    server.goDown();
    await pass(20 * MINUTE);
    expect([connection.reconnecting.value, store.get('a').status]).toEqual([true, 'running']);

    server.up = true;
    await pass(2 * SECOND);
    expect([connection.reconnecting.value, server.open.size]).toEqual([false, 1]);
  });

  it('is given up with a task that is gone', async () => {
    server.streams = 'refused';
    server.put('a', 'running');
    await openTab();
    server.tasks.clear();
    await pass(5 * SECOND);
    expect([store.get('a'), vi.getTimerCount()]).toEqual([undefined, 0]);
  });
});

describe('a tab', () => {
  it('with thirty queued tasks holds two streams and one slow poll, and sees each end', async () => {
    const ids = Array.from({ length: 30 }, (_, index) => `task ${index}`);
    for (const id of ids) server.put(id, 'queued');
    await openTab();
    await pass(MINUTE);
    expect(server.open.size).toBe(2);
    expect(server.requests).toHaveLength(1 + 2 + 12);

    connection.show('task 29');
    expect([...server.open].map(({ id }) => id).sort()).toEqual(['task 0', 'task 29']);

    const ended = [];
    store.onStatus((task) => ended.push(task.task_id));
    for (const id of ids) server.put(id, 'success');
    await pass(10 * SECOND);
    expect(ended.sort()).toEqual(ids.toSorted());
  });

  it('lets go of its streams when hidden, and still learns of the end', async () => {
    server.put('a', 'running');
    await openTab();
    visible.value = false;
    expect(server.open.size).toBe(0);
    server.put('a', 'success');
    await pass(6 * SECOND);
    expect(store.get('a').status).toBe('success');
  });

  it('opened during an outage finds its tasks afterwards', async () => {
    server.put('a', 'running');
    server.up = false;
    await openTab();
    expect(connection.recovered.value).toBe(false);
    server.up = true;
    await pass(6 * SECOND);
    expect([connection.recovered.value, store.get('a').status]).toEqual([true, 'running']);
  });

  it('never replaces a version by an older one', () => {
    store.accept({ task_id: 'a', status: 'success', version: 9 });
    store.accept({ task_id: 'a', status: 'running', version: 8 });
    expect(store.get('a').status).toBe('success');
  });
});
