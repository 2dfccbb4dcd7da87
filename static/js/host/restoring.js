// Waits for the site to stop and start again, and then goes back to the host's page.
let hasStopped = false;

async function look() {
  const answer = await fetch("/healthz?part=web").catch(() => null);
  if (answer?.ok && hasStopped) return location.replace("/host/");
  hasStopped ||= !answer?.ok;
  setTimeout(look, 300);
}
look();
