// Preloaded into a timed process, to report what the whole of it used.
process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));
