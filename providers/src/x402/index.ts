export { buyingChannel } from './buyer.ts'
export { sellingChannel } from './seller.ts'
