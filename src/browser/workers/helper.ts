// A worker that shares another thread's memory and helps with its jobs.
import { serve } from '../../render/engine/serve.js';

const obey = serve(() => postMessage(null));

// A rejection, unlike an error, wouldn't reach the thread that started this one.
self.onmessage = ({ data }) => obey(data).catch(reportError);
