// npm runs a command through `sh` and passes its signals to that shell. Dash dies of them without passing them on, so
// when that shell is gone, this process takes it as the signal that it missed.
const CHECK_EVERY_MS = 100;
// Every descendant of npm inherits the variable, and one that was put in the background on purpose must stay.
const isRunByNpm = /^(['"]?deepwick['"]?|node (--\S+ )*scripts\/(start|dev)\.js)$/.test(
  process.env.npm_lifecycle_script || '',
);

if (isRunByNpm) {
  const shell = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === shell) return;
    clearInterval(timer);
    process.kill(process.pid, 'SIGTERM');
  }, CHECK_EVERY_MS).unref();
}
