// The factory of version 1, as released, as far as its bounties still need it.
import { parseAbi } from 'viem'

export const firstFactoryAbi = parseAbi([
  'struct Terms { address poster; bytes32 salt; address token; uint96 budget; uint40 deadline; uint32 graceSeconds; address planner; address[] critics; uint96 priceCap; uint8 maxTasks; uint8 maxAwards; uint16 plannerBps; uint16 criticsBps; uint16 synthesizerBps; bytes32 details; }',
  'struct Bid { uint8 task; uint16 claims; address worker; address payee; uint96 price; bytes32 details; bytes signature; }',
  'struct Award { uint8 index; address payee; bytes32 details; bytes signature; }',
  'struct Vote { uint8 critic; uint256 yes; uint256 no; address payee; bytes32 details; bytes signature; }',
  'struct Review { uint8 attempt; bytes32 work; uint16 count; Vote[] votes; }',
  'struct Receipt { Bid bid; Award award; Review[] reviews; }',
  'struct Consent { uint8 critic; bytes32 details; bytes signature; }',
  'struct Close { bytes32 details; bytes signature; Consent[] consents; }',
  'function claim(Terms terms, Receipt[] receipts) returns (uint256 paid)',
  'function settle(Terms terms, Receipt[] receipts, Close close)',
  'function record(Terms terms, Receipt[] receipts) returns (uint256 marks)',
  'function refund(Terms terms)',
  'function rate(Terms terms, uint8 rating)',
  'function escrow(bytes32 id) view returns (uint8 status, uint256 remaining)',
  'function states(bytes32 id) view returns (uint8 status, bool hasBook, bool rated, uint16 voters, address synthesizer, uint48 postedBlock)',
  'event Posted(bytes32 indexed id, address indexed poster, Terms terms)',
])
