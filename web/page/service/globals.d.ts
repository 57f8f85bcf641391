// The server joins this folder's scripts into sw.js, and puts this before them.
declare const release: import('../server.js').Contents;
