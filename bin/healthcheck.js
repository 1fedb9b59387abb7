// The container's health check. It finds the server by the same variables that set it up.
const { DEEPWICK_PORT = '', PORT, DEEPWICK_BASE_PATH = '' } = process.env;
// For a Service named deepwick, Kubernetes sets the variable to a URL.
const port = (DEEPWICK_PORT.startsWith('tcp://') ? '' : DEEPWICK_PORT) || PORT || 2567;
const path = `/${DEEPWICK_BASE_PATH}/healthz`.replace(/\/+/g, '/');
const response = await fetch(`http://127.0.0.1:${port}${path}`).catch(() => undefined);
process.exit(response?.ok ? 0 : 1);
