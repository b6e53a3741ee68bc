"""Links accounts to the Wikipedia pages whose subject they are."""
