// The container's health check. It finds the server by the same variables that set it up.
const { DEEPWICK_PORT, PORT, DEEPWICK_BASE_PATH = '' } = process.env;
const path = `/${DEEPWICK_BASE_PATH}/healthz`.replace(/\/+/g, '/');
const response = await fetch(`http://127.0.0.1:${DEEPWICK_PORT || PORT || 2567}${path}`).catch(() => undefined);
process.exit(response?.ok ? 0 : 1);
