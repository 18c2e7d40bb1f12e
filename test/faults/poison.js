// Preloaded into a worker and its jobs: a file of this name crashes its job, as a fault in native code would.
process.on('message', ({ input }) => {
  if (input?.name === 'poison.xlsx') process.kill(process.pid, 'SIGKILL');
});
