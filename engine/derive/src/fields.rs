//! The fields of a struct or variant, their attributes, and the code for each direction.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Expr, Fields, Ident, Result, Token, Type, ext::IdentExt, meta::ParseNestedMeta, parenthesized};

/// A value that is stored but not kept, because the fields imply it.
struct Implied {
    name: Ident,
    ty: Type,
    value: Expr,
}

enum Presence {
    Always,
    When(Expr),
    Flag { word: Ident, mask: Expr },
}

struct Field {
    name: Ident,
    ty: Type,
    before: Vec<Implied>,
    presence: Presence,
    codec: Expr,
    has_codec: bool,
    pad: bool,
}

impl Field {
    fn parse_attribute(&mut self, meta: &ParseNestedMeta<'_>) -> Result<()> {
        let inner;
        if meta.path.is_ident("with") {
            self.codec = meta.value()?.parse()?;
            self.has_codec = true;
        } else if meta.path.is_ident("when") {
            self.presence = Presence::When(meta.value()?.parse()?);
        } else if meta.path.is_ident("pad") {
            self.pad = true;
        } else if meta.path.is_ident("flag") {
            parenthesized!(inner in meta.input);
            let word = inner.parse()?;
            inner.parse::<Token![,]>()?;
            self.presence = Presence::Flag { word, mask: inner.parse()? };
        } else if meta.path.is_ident("before") {
            parenthesized!(inner in meta.input);
            let name = inner.parse()?;
            inner.parse::<Token![:]>()?;
            let ty = inner.parse()?;
            inner.parse::<Token![=]>()?;
            self.before.push(Implied { name, ty, value: inner.parse()? });
        } else {
            return Err(meta.error("expected `with`, `when`, `flag`, `before` or `pad`"));
        }
        Ok(())
    }

    /// The variable that holds the value while `name` is a reference to it, so that attributes read alike in both
    /// directions.
    fn owner(&self) -> Ident {
        format_ident!("owned_{}", self.name)
    }

    /// Whether it may hold a value that cannot be written. Most fields are plain numbers, which need no check.
    fn can_fail(&self) -> bool {
        const PLAIN: [&str; 14] =
            ["u8", "u16", "u32", "u64", "i8", "i16", "i32", "f32", "f64", "Vec3", "Quat", "Frame", "DataId", "Guid"];
        let is_plain = matches!(&self.ty, Type::Path(ty) if PLAIN.iter().any(|name| ty.path.is_ident(name)));
        self.has_codec || !is_plain
    }
}

/// An expression that does a read, and gives its name both to the observer and to any error.
fn read_field(label: &str, read: &TokenStream) -> TokenStream {
    quote!({
        reader.open_field(#label);
        match #read {
            Ok(value) => { reader.close(); value }
            Err(error) => return Err(error.in_field(#label)),
        }
    })
}

/// Writing stops at its first failure, and each struct on the way out adds its field's name.
fn stop_if_failed(label: &str) -> TokenStream {
    quote!(if writer.has_failed() { return writer.blame(crate::wire::PathSegment::Field(#label)); })
}

/// The fields of one struct or variant, in stored order.
pub(crate) struct Layout {
    fields: Vec<Field>,
    is_tuple: bool,
}

impl Layout {
    pub(crate) fn parse(declared: &Fields) -> Result<Self> {
        let mut fields = Vec::new();
        for (index, declaration) in declared.iter().enumerate() {
            let mut field = Field {
                name: declaration.ident.clone().unwrap_or_else(|| format_ident!("field{index}")),
                ty: declaration.ty.clone(),
                before: Vec::new(),
                presence: Presence::Always,
                codec: syn::parse_quote!(crate::wire::Plain),
                has_codec: false,
                pad: false,
            };
            for attribute in declaration.attrs.iter().filter(|attribute| attribute.path().is_ident("wire")) {
                attribute.parse_nested_meta(|meta| field.parse_attribute(&meta))?;
            }
            fields.push(field);
        }
        Ok(Self { fields, is_tuple: matches!(declared, Fields::Unnamed(_)) })
    }

    /// The fields' names in braces or brackets, which serve both as a constructor and as a pattern.
    pub(crate) fn shape(&self) -> TokenStream {
        let names = self.fields.iter().map(|field| &field.name);
        if self.is_tuple { quote!((#(#names),*)) } else { quote!({ #(#names),* }) }
    }

    /// An expression for `Wire::FIXED_SIZE`, which only a struct of plain fields can have.
    pub(crate) fn fixed_size(&self) -> TokenStream {
        let is_plain = |field: &Field| {
            !field.has_codec && !field.pad && field.before.is_empty() && matches!(field.presence, Presence::Always)
        };
        if !self.fields.iter().all(is_plain) {
            return quote!(None);
        }
        let types = self.fields.iter().map(|field| &field.ty);
        quote!(crate::wire::total_size(&[#(<#types as crate::wire::Wire>::FIXED_SIZE),*]))
    }

    /// Statements that read each field into a variable of its name.
    pub(crate) fn read(&self) -> TokenStream {
        let steps = self.fields.iter().map(|field| {
            let Field { name, ty, codec, .. } = field;
            let owner = field.owner();
            let label = name.unraw().to_string();
            let before = field.before.iter().map(|Implied { name, ty, .. }| {
                let read = read_field(&name.to_string(), &quote!(reader.read()));
                quote!(let #name: #ty = #read;)
            });
            let decode = quote!(crate::wire::Codec::decode(&#codec, reader));
            let value = if self.is_tuple { quote!(#decode?) } else { read_field(&label, &decode) };
            let value = match &field.presence {
                Presence::Always => value,
                Presence::When(test) => quote!(if #test { Some(#value) } else { None }),
                Presence::Flag { word, mask } => {
                    quote!(if crate::wire::has_bits(#word.clone(), #mask) { Some(#value) } else { None })
                }
            };
            let add_path = (!self.is_tuple).then(|| quote!(.map_err(|error| error.in_field(#label))));
            let pad = field.pad.then(|| quote!(reader.align() #add_path?;));
            quote!(#(#before)* let #owner: #ty = #value; let #name = &#owner; #pad)
        });
        let moves = self.fields.iter().map(|field| {
            let name = &field.name;
            let owner = field.owner();
            quote!(let #name = #owner;)
        });
        quote!(#(#steps)* #(#moves)*)
    }

    /// Statements that write each field from a variable of its name.
    pub(crate) fn write(&self) -> TokenStream {
        let steps = self.fields.iter().map(|field| {
            let Field { name, codec, .. } = field;
            let before = field.before.iter().map(|Implied { name, ty, value }| {
                let flags = self.flags_in(name);
                let blame = stop_if_failed(&name.to_string());
                quote!(let #name: #ty = writer.narrow(#value); #blame #flags writer.write(&#name);)
            });
            let flags = self.flags_in(name);
            let flags = (!flags.is_empty()).then(|| quote!(let #name = *#name; #flags let #name = &#name;));
            let put = quote!(crate::wire::Codec::encode(&#codec, #name, writer););
            let label = name.unraw().to_string();
            let put = match &field.presence {
                Presence::Always => put,
                Presence::Flag { .. } => quote!(if let Some(#name) = #name { #put }),
                Presence::When(test) => quote! {
                    writer.check_presence(#label, #test, #name.is_some());
                    if let Some(#name) = #name { #put }
                },
            };
            let pad = field.pad.then(|| quote!(writer.align();));
            let blame = (!self.is_tuple && field.can_fail()).then(|| stop_if_failed(&label));
            quote!(#(#before)* #flags #put #blame #pad)
        });
        quote!(#(#steps)*)
    }

    /// Sets or clears, in the word called `holder`, the bit of each optional field that it announces.
    fn flags_in(&self, holder: &Ident) -> TokenStream {
        let updates = self.fields.iter().filter_map(|Field { name, presence, .. }| match presence {
            Presence::Flag { word, mask } if word == holder => {
                Some(quote!(let #holder = crate::wire::with_bits(#holder, #mask, #name.is_some());))
            }
            _ => None,
        });
        quote!(#(#updates)*)
    }

    /// An expression that describes the fields as a `Node`.
    pub(crate) fn tree(&self) -> TokenStream {
        if self.is_tuple
            && let [only] = self.fields.as_slice()
        {
            let name = &only.name;
            return quote!(crate::wire::Describe::describe(#name));
        }
        let entries = self.fields.iter().map(|Field { name, .. }| {
            let label = name.unraw().to_string();
            quote!((#label, #name as &dyn crate::wire::Describe))
        });
        quote!(crate::wire::Node::of_fields(&[#(#entries),*]))
    }

    /// Statements that add the fields' names to `words`, and the names that their types have.
    pub(crate) fn words(&self) -> TokenStream {
        let labels = self.fields.iter().map(|field| field.name.unraw().to_string());
        let types = self.fields.iter().map(|field| &field.ty);
        quote!(words.extend_from_slice(&[#(#labels),*]); #(<#types as crate::wire::Describe>::add_words(words);)*)
    }

    /// Statements that end in the value that `json` describes, made by `constructor`.
    pub(crate) fn rebuild(&self, constructor: &TokenStream) -> TokenStream {
        if self.is_tuple {
            return quote!(crate::wire::RecordPart::rebuild(json).map(#constructor));
        }
        let names = self.fields.iter().map(|field| &field.name);
        let labels: Vec<String> = self.fields.iter().map(|field| field.name.unraw().to_string()).collect();
        quote! {
            let mut fields = crate::wire::JsonFields::of(json, &[#(#labels),*])?;
            Ok(#constructor { #(#names: fields.take(#labels)?),* })
        }
    }

    /// Statements that look for a reference in the variable of each field.
    pub(crate) fn find_reference(&self) -> TokenStream {
        let steps = self.fields.iter().map(|Field { name, .. }| {
            let label = name.unraw().to_string();
            if self.is_tuple {
                quote!(crate::wire::RecordPart::find_reference(#name, is_wanted)?;)
            } else {
                quote!(crate::wire::find_in_field(#label, #name, is_wanted)?;)
            }
        });
        quote!(#(#steps)* std::ops::ControlFlow::Continue(()))
    }
}
