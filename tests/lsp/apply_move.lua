-- Arguments: the set-up to load, and the draft. Applies the preferred fix of its order finding, and saves.
dofile(arg[1])
vim.cmd.edit(vim.fn.fnameescape(arg[2]))

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), "gave up waiting for " .. what)
end

local function misplaced()
  return vim.iter(vim.diagnostic.get(0)):find(function(found)
    return found.code == "order/Solution"
  end)
end

wait_for("the finding", misplaced)
vim.api.nvim_win_set_cursor(0, { misplaced().lnum + 1, misplaced().col })
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return action.isPreferred
  end,
})
wait_for("the move", function()
  return vim.bo.modified and not misplaced()
end)
vim.cmd.write()
