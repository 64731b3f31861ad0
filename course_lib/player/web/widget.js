
// The player as a Jupyter widget.
export default {
  render({ model, el }) {
    const waiting = new Map();
    model.on("msg:custom", ({ id, reply }) => {
      waiting.get(id)?.(reply);
      waiting.delete(id);
    });
    const ask = (request) => new Promise((resolve) => {
      const id = Math.random();
      waiting.set(id, resolve);
      model.send({ id, ...request });
    });
    const player = new Player(el, model.get("opening"), ask);
    return () => player.pause();
  },
};
