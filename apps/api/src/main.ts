import { once } from 'node:events';
import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { nestLogger, runService, type Settings, StartupError } from '#platform';
import { AccountStore } from '#platform/accounts/index';
import { favourMainThread } from '#platform/process/priority';
import { ApiModule } from './api.module.js';
import { configureHttp } from './http/configure-http.js';
import { AccessStreams, printSetupLink } from './identity/index.js';
import { serveOpenApi } from './openapi/serve-openapi.js';
import { servePage } from './page/serve-page.js';
import { TaskWatcher } from './tasks/task-watcher.js';

const IDLE_CHECK_MS = 50;

function whyNotListening(error: unknown, { host, port }: Settings): unknown {
  switch ((error as NodeJS.ErrnoException).code) {
    case 'EADDRINUSE':
      return new StartupError(`Port ${port} is in use: stop the program that has it, or set PORT to another.`);
    case 'EACCES': // on Windows, also a port that Hyper-V has reserved
      return new StartupError(`This user may not listen on port ${port}: set PORT to another, above 1023.`);
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return new StartupError(`${host} is not an address of this machine: correct HOST, or unset it.`);
    default:
      return error;
  }
}

await runService('api', async (settings) => {
  const app = await NestFactory.create<NestExpressApplication>(ApiModule.forRoot(settings), {
    logger: nestLogger,
    abortOnError: false,
    bodyParser: false,
  });
  configureHttp(app, settings);
  servePage(app);
  serveOpenApi(app);
  await app.listen(settings.port, settings.host).catch((error: unknown) => {
    throw whyNotListening(error, settings);
  });
  favourMainThread();
  // Only now is the link's port known to be ours.
  await printSetupLink(app.get(AccountStore), settings);

  return {
    async drain(deadlineMs) {
      const server = app.getHttpServer().close();
      app.get(TaskWatcher).closeAll();
      app.get(AccessStreams).closeAll();
      // A connection that falls idle later would otherwise be kept alive.
      setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MS);
      setTimeout(() => server.closeAllConnections(), deadlineMs);
      await once(server, 'close');
    },
    close: () => app.close(),
  };
});
