// Loaded before a hub. What that hub stores is ten minutes old for the next one.
const now = Date.now;
Date.now = () => now() - 10 * 60_000;
