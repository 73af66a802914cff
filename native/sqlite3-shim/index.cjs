'use strict';

// @keyv/sqlite expects node-sqlite3, which needs a compiler and an install script. Two copies of
// SQLite in one process also drop each other's file locks, so DevLog lends its own driver instead.
let openConnection;

/** node-sqlite3 always answers on a later tick, and @keyv/sqlite depends on that. */
function answerLater(callback, work) {
  queueMicrotask(() => {
    let result;
    try {
      result = work();
    } catch (error) {
      callback(error);
      return;
    }
    callback(null, result);
  });
}

class Database {
  #connection;

  constructor(path, callback) {
    answerLater(callback, () => {
      this.#connection = openConnection(path);
    });
  }

  configure(option, value) {
    if (option !== 'busyTimeout') {
      throw new Error(`The sqlite3 shim has no option "${option}".`);
    }
    this.#connection.exec(`PRAGMA busy_timeout = ${Number(value)}`);
  }

  all(sql, ...parameters) {
    const callback = parameters.pop();
    answerLater(callback, () => this.#connection.prepare(sql).all(...parameters.flat()));
  }

  close(callback) {
    answerLater(callback, () => this.#connection.close());
  }
}

function useDriver(open) {
  openConnection = open;
}

module.exports = { Database, useDriver };
