import { type FakeRemote, serveFake } from 'devlog-hub/contracts/testing';
import { FakeKakao, TOKEN } from './fake-kakao.js';

const fake: FakeRemote = {
  kind: 'service',
  secrets: { KAKAO_ACCESS_TOKEN: TOKEN },
  async start() {
    const kakao = new FakeKakao();
    const server = await serveFake(kakao);
    return {
      ...server,
      config: { linkUrl: 'https://logs.example.test', baseUrl: server.url },
      copies: () => kakao.messages,
    };
  },
};

export default fake;
